#include "draw/picture/picture_file.h"

#include "draw/picture/svg.h"

#define OUT_OF_MEMORY "out of memory"

picture_format picture_format_of(const char *path)
{
    static const char *const extensions[] = {".png", ".svg", ".gif", ".mp4"};
    picture_format format = PICTURE_PNG;
    while (format < PICTURE_UNKNOWN && !has_extension(path, extensions[format])) {
        format++;
    }
    return format;
}

/* Keeps the first problem, which is the cause of any later one. */
static bool expect(picture_file *picture, bool success, const char *problem)
{
    if (!success && !picture->problem) {
        picture->problem = problem;
    }
    return success;
}

bool picture_begin(picture_file *picture, const output_file *output, picture_shape shape)
{
    picture_format format = picture_format_of(output->path);
    *picture = (picture_file){
        .format = format == PICTURE_UNKNOWN ? PICTURE_PNG : format, .shape = shape, .stream = output->stream};
    /* An SVG needs a canvas only to measure its text. */
    bool pixels = picture->format != PICTURE_SVG;
    picture->canvas = canvas_create(pixels ? shape.width : 1, pixels ? shape.height : 1, shape.scale);
    if (!expect(picture, picture->canvas, OUT_OF_MEMORY)) {
        return false;
    }
    typesetter_serve(canvas_typesetter(picture->canvas), &picture->list);
    if (picture->format == PICTURE_GIF) {
        picture->gif = gif_begin(output->stream, shape.width, shape.height, shape.frame_rate, shape.most_colors);
        return expect(picture, picture->gif, OUT_OF_MEMORY);
    }
    if (picture->format == PICTURE_MP4) {
        const char *path = output->temporary ? output->temporary : output->path;
        bool started = video_begin(&picture->video, path, shape.width, shape.height, shape.frame_rate);
        return expect(picture, started, picture->video.problem);
    }
    return true;
}

draw_list *picture_new_frame(picture_file *picture)
{
    picture_shape shape = picture->shape;
    list_begin(&picture->list, shape.width / shape.scale, shape.height / shape.scale, COLOR_BACKGROUND);
    return &picture->list;
}

/* A failure stays in ferror(), where the commit finds it and names its cause. */
static cairo_status_t write_bytes(void *stream, const unsigned char *bytes, unsigned int count)
{
    fwrite(bytes, 1, count, stream);
    return CAIRO_STATUS_SUCCESS;
}

bool picture_add_frame(picture_file *picture)
{
    if (!expect(picture, !picture->list.incomplete, OUT_OF_MEMORY)) {
        return false;
    }
    if (picture->format == PICTURE_SVG) {
        write_svg(picture->stream, &picture->list, picture->shape.scale);
        return true;
    }
    if (!expect(picture, canvas_paint(picture->canvas, &picture->list), OUT_OF_MEMORY)) {
        return false;
    }
    if (picture->format == PICTURE_MP4) {
        return expect(picture, video_add(&picture->video, canvas_bitmap(picture->canvas)), picture->video.problem);
    }
    if (picture->format == PICTURE_GIF) {
        return expect(picture, gif_add(picture->gif, canvas_bitmap(picture->canvas)), OUT_OF_MEMORY);
    }
    cairo_surface_t *image = cairo_get_target(picture->canvas);
    return expect(picture,
                  cairo_surface_write_to_png_stream(image, write_bytes, picture->stream) == CAIRO_STATUS_SUCCESS,
                  OUT_OF_MEMORY);
}

bool picture_finish(picture_file *picture)
{
    if (picture->gif) {
        expect(picture, gif_finish(picture->gif), OUT_OF_MEMORY);
    }
    if (picture->video.child > 0) {
        expect(picture, video_finish(&picture->video), picture->video.problem);
    }
    cairo_destroy(picture->canvas);
    list_free(&picture->list);
    picture->gif = NULL;
    picture->canvas = NULL;
    return !picture->problem;
}
