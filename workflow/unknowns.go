package workflow

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// withUnknowns returns a definition with the given placeholders made unknown. One that
// already holds unknowns is taken to have them all.
func withUnknowns(definition value.Value, placeholders []string) (value.Value, error) {
	if len(placeholders) == 0 || !definition.IsKnown() || definition.Size() > asl.LargestDefinition {
		return definition, nil
	}
	quoted := make([]string, len(placeholders))
	for i, placeholder := range placeholders {
		quoted[i] = regexp.QuoteMeta(placeholder)
	}
	pattern, err := regexp.Compile(strings.Join(quoted, "|"))
	if err != nil {
		return definition, fmt.Errorf("the unknowns: %w", err)
	}
	return markUnknowns(definition, pattern), nil
}

// markUnknowns returns v with each match of the pattern, in a string or a key, made a hole.
func markUnknowns(v value.Value, placeholders *regexp.Regexp) value.Value {
	mark := func(text string) value.Value {
		var holes []diag.Span
		for _, at := range placeholders.FindAllStringIndex(text, -1) {
			holes = append(holes, diag.Span{Start: at[0], End: at[1]})
		}
		return value.Unknown(text, holes...)
	}
	items := make([]value.Value, v.Len())
	keys := map[string]value.Placeholder{}
	for i := range items {
		items[i] = markUnknowns(v.Index(i), placeholders)
	}
	for key := range v.Keys() {
		if unknown, ok := errors.AsType[value.Placeholder](mark(key).RequireAll()); ok {
			keys[key] = unknown
		}
	}
	switch v.Kind() {
	case value.KindString:
		return mark(v.Text())
	case value.KindArray:
		return value.Array(items...)
	case value.KindObject:
		return v.WithValues(items).WithUnknownKeys(keys)
	}
	return v
}
