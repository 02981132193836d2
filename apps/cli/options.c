#include "cli/options.h"

#include "cli/report.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    HELP_WIDTH = 80,
    OPERAND = 1,       /* what getopt_long() returns for a word that is no option */
    FIRST_OPTION = 256 /* it returns this plus an option's index */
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

/* Suggests the option that starts most like the word, which catches short forms as well as slips. */
static int refuse_option(const usage *rules, const char *word)
{
    const int length = (int)strcspn(word, "=");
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
        return report_wrong_call(rules->command, "unknown option '%.*s'; did you mean '%s'?", length, word, nearest);
    }
    return report_wrong_call(rules->command, "unknown option '%.*s'", length, word);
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

/* `value` is NULL if none was given. */
static int take_option(const usage *rules, const option *entry, const char *value)
{
    if (entry->flag) {
        *entry->flag = true;
        return STATUS_DONE;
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

typedef struct operand_list {
    const char **words;
    size_t count;
    const char *awaited; /* the names of those still to come */
} operand_list;

static int take_operand(const usage *rules, operand_list *list, const char *word)
{
    if (!*list->awaited) {
        return report_wrong_call(rules->command, "unexpected '%s' after '%s'", word, list->words[list->count - 1]);
    }
    list->words[list->count++] = word;
    list->awaited += strcspn(list->awaited, " ");
    list->awaited += *list->awaited == ' ';
    return STATUS_DONE;
}

/* Acts on what getopt_long() returned for the argument `word`. */
static int take_argument(const usage *rules, int code, const char *word, operand_list *list)
{
    if (code == OPERAND) {
        return take_operand(rules, list, word);
    }
    if (code >= FIRST_OPTION) {
        /* In "--out --json" the value was forgotten. */
        bool is_forgotten = optarg && !strchr(word, '=') && strncmp(optarg, "--", 2) == 0;
        return take_option(rules, &rules->options[code - FIRST_OPTION], is_forgotten ? NULL : optarg);
    }
    if (optopt == 'h') {
        return report_wrong_call(rules->command, "--help takes no value");
    }
    if (optopt < FIRST_OPTION) {
        return refuse_option(rules, word);
    }
    const option *entry = &rules->options[optopt - FIRST_OPTION];
    return entry->flag ? report_wrong_call(rules->command, "%s takes no value", entry->name)
                       : take_option(rules, entry, NULL);
}

bool parse_options(const usage *rules, int count, char **arguments, const char **operands, int *status)
{
    struct option *known = calloc(rules->option_count + 2, sizeof *known);
    if (!known) {
        *status = report_error("out of memory");
        return false;
    }
    known[0] = (struct option){"help", no_argument, NULL, 'h'};
    for (size_t i = 0; i < rules->option_count; i++) {
        const option *entry = &rules->options[i];
        known[i + 1] = (struct option){entry->name + strlen("--"), entry->flag ? no_argument : required_argument, NULL,
                                       FIRST_OPTION + (int)i};
    }
    operand_list list = {.words = operands, .awaited = rules->operand};
    int code = 0;
    *status = STATUS_DONE;
    while (*status == STATUS_DONE && code != -1 && code != 'h') {
        const char *word = arguments[optind];
        /* "-" keeps the operands in their places, and ":" leaves the messages to us. */
        code = getopt_long(count, arguments, "-:h", known, NULL);
        *status = code == -1 || code == 'h' ? STATUS_DONE : take_argument(rules, code, word, &list);
    }
    free(known);
    if (code == 'h') {
        print_help(rules);
        return false;
    }
    /* These came after "--". */
    for (int i = optind; i < count && *status == STATUS_DONE; i++) {
        *status = take_operand(rules, &list, arguments[i]);
    }
    if (*status == STATUS_DONE && *list.awaited && *list.awaited != '[') {
        *status = report_wrong_call(rules->command, "%.*s is missing", (int)strcspn(list.awaited, " "), list.awaited);
    }
    return *status == STATUS_DONE;
}
