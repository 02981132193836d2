/* Output files where the system has no O_TMPFILE: this program has its own build of them, without it. */
#include "common/output_file.h"
#include "support/testing.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

TEST(a_file_has_no_name_until_it_is_whole)
{
    char folder[] = "output-XXXXXX";
    char path[64];
    assert_non_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/numbers", folder);
    umask(027);

    const int count = 100000;
    output_file file;
    struct stat status;
    assert_true(output_open(&file, path));
    for (int i = 0; i < count; i++) {
        fwrite(&i, sizeof i, 1, file.stream);
    }
    assert_true(fstat(fileno(file.stream), &status) == 0 && status.st_nlink == 0);
    assert_true(output_commit(&file, 1));

    FILE *result = fopen(path, "rb");
    assert_non_null(result);
    int read = 0;
    for (int number = 0; fread(&number, sizeof number, 1, result) == 1; read++) {
        assert_int_equal(number, read);
    }
    fclose(result);
    assert_int_equal(read, count);
    assert_true(stat(path, &status) == 0 && (status.st_mode & 0777) == 0640);
    assert_true(unlink(path) == 0 && rmdir(folder) == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_file_has_no_name_until_it_is_whole)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
