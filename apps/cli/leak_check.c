/* Settings for LeakSanitizer, which calls these in a build that has it. Fontconfig keeps its configuration until the
 * process ends, behind pointers that the checker cannot follow. */

/* NOLINTBEGIN(bugprone-reserved-identifier) */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_options(void);

const char *__lsan_default_suppressions(void)
{
    return "leak:libfontconfig\n";
}

const char *__lsan_default_options(void)
{
    return "print_suppressions=0";
}
/* NOLINTEND(bugprone-reserved-identifier) */
