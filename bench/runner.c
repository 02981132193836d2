/* Runs one scene in one engine. The scene comes on standard input as plain numbers (see engines.py), so that no parser
 * adds to the memory that is measured. Given a path, it writes a frame there after each step, for overlap.c; the time
 * of such a run means nothing. */
#include "runner.h"

#include "usage.h"

static double read_number(void)
{
    double value = 0;
    if (scanf("%lf", &value) != 1) {
        fputs("expected a scene on standard input; run this through `make bench`\n", stderr);
        exit(2);
    }
    return value;
}

static void read_numbers(double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        values[i] = read_number();
    }
}

static void *allocate(size_t count, size_t size)
{
    void *items = calloc(count + 1, size);
    if (items == NULL) {
        fputs("out of memory\n", stderr);
        exit(1);
    }
    return items;
}

static void read_scene(bench_scene *scene)
{
    double n[8];
    read_numbers(n, 8);
    *scene = (bench_scene){n[0], n[1], n[2], n[3], n[4], n[5] != 0, (size_t)n[6], (size_t)n[7], .balls = NULL};
    scene->balls = allocate(scene->ball_count, sizeof *scene->balls);
    scene->walls = allocate(scene->wall_count, sizeof *scene->walls);

    for (size_t i = 0; i < scene->ball_count; i++) {
        read_numbers(n, 6);
        scene->balls[i] = (bench_ball){n[0], n[1], n[2], n[3], n[4], n[5]};
    }
    for (size_t i = 0; i < scene->wall_count; i++) {
        read_numbers(n, 5);
        scene->walls[i] = (bench_wall){n[0], n[1], n[2], n[3], n[4]};
    }
    scene->drag = read_number();
    scene->rod_count = (size_t)read_number();
    scene->rods = allocate(scene->rod_count, sizeof *scene->rods);
    for (size_t i = 0; i < scene->rod_count; i++) {
        read_numbers(n, 3);
        scene->rods[i] = (bench_rod){(size_t)n[0], n[1], n[2]};
    }
}

bench_slab box_side(const bench_scene *scene, int side)
{
    const double half = 2;
    if (side < 2) {
        return (bench_slab){side == 0 ? -half : scene->width + half, scene->height / 2, half, scene->height / 2 + half};
    }
    return (bench_slab){scene->width / 2, side == 2 ? -half : scene->height + half, scene->width / 2 + half, half};
}

static void write_frame(const bench_scene *scene, FILE *frames)
{
    for (size_t i = 0; i < scene->ball_count; i++) {
        bench_ball ball;
        engine_read(i, &ball);
        fwrite(&(bench_disc){ball.x, ball.y, scene->balls[i].radius}, sizeof(bench_disc), 1, frames);
    }
}

int main(int argc, char **argv)
{
    FILE *frames = argc > 1 ? fopen(argv[1], "wb") : NULL;
    if (argc > 1 && frames == NULL) {
        perror(argv[1]);
        return 1;
    }
    static bench_scene scene;
    long steps = (long)read_number();
    read_scene(&scene);
    double resident = resident_bytes("VmRSS:");
    engine_create(&scene);

    double start = cpu_seconds();
    for (long step = 1; step <= steps; step++) {
        engine_step(step);
        if (frames != NULL) {
            write_frame(&scene, frames);
        }
    }
    double spent = cpu_seconds() - start;

    printf("{\"cpu_seconds\": %.6f, \"memory\": %.0f, ", spent, resident_bytes("VmHWM:") - resident);
    engine_report();
    printf("\"balls\": [");
    for (size_t i = 0; i < scene.ball_count; i++) {
        bench_ball ball;
        engine_read(i, &ball);
        printf("%s[%.17g, %.17g, %.17g, %.17g]", i > 0 ? ", " : "", ball.x, ball.y, ball.vx, ball.vy);
    }
    puts("]}");
    return frames != NULL && fclose(frames) != 0;
}
