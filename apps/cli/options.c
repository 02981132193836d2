#include "cli/options.h"

#include "cli/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    HELP_WIDTH = 80
};

void print_wrapped(const char *text, int indent)
{
    int column = indent;
    while (*text) {
        int length = (int)strcspn(text, " \n");
        if (column > indent && column + 1 + length > HELP_WIDTH) {
            printf("\n%*s", indent, "");
            column = indent;
        }
        column += printf("%s%.*s", column > indent ? " " : "", length, text);
        text += length;
        if (*text == '\n') {
            printf("\n%*s", indent, "");
            column = indent;
        }
        text += *text != '\0';
    }
    putchar('\n');
}

static int label_width(const option *entry)
{
    return (int)(strlen(entry->name) + (entry->value ? 1 + strlen(entry->value) : 0));
}

static void print_option(const option *entry, int width)
{
    printf("  %s%s%s%*s  ", entry->name, entry->value ? " " : "", entry->value ? entry->value : "",
           width - label_width(entry), "");
    print_wrapped(entry->help, width + 4);
}

static void print_help(const usage *rules)
{
    const option help = {.name = "-h, --help", .help = "show this help"};
    int width = label_width(&help);
    for (size_t i = 0; i < rules->option_count; i++) {
        width = label_width(&rules->options[i]) > width ? label_width(&rules->options[i]) : width;
    }
    printf("Usage: carom %s %s%s\n\n", rules->command, rules->operand, rules->option_count ? " [options]" : "");
    print_wrapped(rules->about, 0);
    puts("\nOptions:");
    for (size_t i = 0; i < rules->option_count; i++) {
        print_option(&rules->options[i], width);
    }
    print_option(&help, width);
    if (rules->examples) {
        puts("\nExamples:");
        for (const char *line = rules->examples; *line; line += *line == '\n') {
            line += strspn(line, " ");
            int length = (int)strcspn(line, "\n");
            printf("  %.*s\n", length, line);
            line += length;
        }
    }
}

static const option *find_option(const usage *rules, const char *word, size_t length)
{
    for (size_t i = 0; i < rules->option_count; i++) {
        if (strlen(rules->options[i].name) == length && strncmp(rules->options[i].name, word, length) == 0) {
            return &rules->options[i];
        }
    }
    return NULL;
}

/* Suggests the option that starts most like the word, which catches short forms as well as slips. */
static int refuse_option(const usage *rules, const char *word, size_t length)
{
    const char *letters = word + strspn(word, "-");
    const char *nearest = NULL;
    size_t longest = 0;
    for (size_t i = 0; i < rules->option_count; i++) {
        const char *name = rules->options[i].name + 2;
        size_t shared = 0;
        while (name[shared] && name[shared] == letters[shared]) {
            shared++;
        }
        if (shared > longest && (shared > 1 || strlen(letters) <= strlen(name))) {
            longest = shared;
            nearest = rules->options[i].name;
        }
    }
    if (nearest) {
        return report_wrong_call(rules->command, "unknown option '%.*s'; did you mean '%s'?", (int)length, word,
                                 nearest);
    }
    return report_wrong_call(rules->command, "unknown option '%.*s'", (int)length, word);
}

static int store_number(const usage *rules, const option *entry, const char *text)
{
    char *end = NULL;
    double number = strtod(text, &end);
    const char *kind = entry->integer ? "a whole number" : "a number";
    if (*end || !isfinite(number) || (entry->integer && number != floor(number))) {
        return report_wrong_call(rules->command, "%s needs %s, not '%s'", entry->name, kind, text);
    }
    if (number < entry->low || number > entry->high) {
        return report_wrong_call(rules->command, "%s must be from %.10g to %.10g, not %s", entry->name, entry->low,
                                 entry->high, text);
    }
    if (entry->integer) {
        *entry->integer = (int)number;
    } else {
        *entry->number = number;
    }
    return STATUS_DONE;
}

/* Takes the option at `*index`, and moves past its value if that is a word of its own. */
static int take_option(const usage *rules, int count, char **arguments, int *index)
{
    const char *word = arguments[*index];
    size_t length = strcspn(word, "=");
    const option *entry = find_option(rules, word, length);
    if (!entry) {
        return refuse_option(rules, word, length);
    }
    const char *value = word[length] ? word + length + 1 : NULL;
    if (entry->flag) {
        *entry->flag = true;
        return value ? report_wrong_call(rules->command, "%s takes no value", entry->name) : STATUS_DONE;
    }
    if (!value && *index + 1 < count && strncmp(arguments[*index + 1], "--", 2) != 0) {
        value = arguments[++*index];
    }
    if (!value || !*value) {
        return report_wrong_call(rules->command, "%s needs a value: %s %s", entry->name, entry->name, entry->value);
    }
    if (entry->text) {
        *entry->text = value;
        return STATUS_DONE;
    }
    return store_number(rules, entry, value);
}

bool asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

bool parse_options(const usage *rules, int count, char **arguments, const char **operands, int *status)
{
    const char *awaited = rules->operand; /* the names of the operands still to come */
    size_t found = 0;
    bool options_ended = false;
    *status = STATUS_DONE;
    for (int i = 0; i < count && *status == STATUS_DONE; i++) {
        const char *word = arguments[i];
        if (options_ended || word[0] != '-' || word[1] == '\0') {
            if (!*awaited) {
                *status = report_wrong_call(rules->command, "unexpected '%s' after '%s'", word, operands[found - 1]);
                return false;
            }
            operands[found++] = word;
            awaited += strcspn(awaited, " ");
            awaited += *awaited == ' ';
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (asks_for_help(word)) {
            print_help(rules);
            return false;
        } else {
            *status = take_option(rules, count, arguments, &i);
        }
    }
    if (*status == STATUS_DONE && *awaited && *awaited != '[') {
        *status = report_wrong_call(rules->command, "%.*s is missing", (int)strcspn(awaited, " "), awaited);
    }
    return *status == STATUS_DONE;
}
