#include "protocol/records/lines.h"

#include <string.h>

#include "protocol/records/hints.h"

static const char SEPARATORS[] = ",; \t";

bool lines_take(Lines *lines)
{
    while (*lines->next != '\0') {
        size_t length = strcspn(lines->next, "\n");
        Text line = text_trim((Text){lines->next, length});
        lines->has_end = lines->next[length] == '\n';
        lines->next += length + lines->has_end;
        lines->number++;
        lines->is_long = line.length >= LINE_SIZE;
        length = lines->is_long ? LINE_SIZE - 1 : line.length;
        memcpy(lines->text, line.bytes, length);
        lines->text[length] = '\0';
        if (lines->text[strspn(lines->text, SEPARATORS)] != '\0')
            return true;
    }
    return false;
}

int line_numbers(const char *text, int *numbers, int most)
{
    int count = 0;
    for (; *text != '\0'; text += strspn(text, SEPARATORS)) {
        bool negative = *text == '-';
        text += negative;
        int number;
        if (!hint_take_number(&text, &number))
            return 0;
        if (count < most)
            numbers[count] = negative ? -number : number;
        count++;
    }
    return count;
}
