package services

import (
	"slices"
	"strings"

	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/internal/services/table"
)

// exception ends the name of every error that comes from a service's model.
const exception = "Exception"

func errorName(prefix, stem string) string { return prefix + "." + stem + exception }

func errorNames(prefix string, op table.Operation, d dialect) (names []string) {
	for _, name := range op.Errors {
		stem, _ := d.spell(name)
		names = append(names, errorName(prefix, stem))
	}
	return names
}

// JudgeError returns what is wrong with an error name in a handler of the
// integration, and perhaps a hint with the right spelling. The message is "" if
// the error may well be thrown.
func (in *Integration) JudgeError(name string) (message, hint string) {
	if in.ErrorPrefix == "" || strings.HasPrefix(name, "States.") || slices.Contains(in.Errors, name) {
		return "", ""
	}
	prefix, rest, hasPrefix := strings.Cut(name, ".")
	if !hasPrefix {
		prefix, rest = "", name
	}
	if prefix == in.ErrorPrefix && in.serviceThrows(name) {
		return "", ""
	}
	right := in.nearestError(rest)
	_, ourPrefix := wording.Nearest(prefix, slices.Values(in.prefixes()))
	// A function, a child or a callback may throw any name. Where none is called, an SDK
	// task throws only the service's errors, and a bare name near one of those is a slip.
	meantAsOurs := ourPrefix || !in.ownErrors && (in.SDK || !hasPrefix && right != "")
	switch {
	case prefix != in.ErrorPrefix && meantAsOurs:
		message = "the errors of " + in.Name + " start with " + wording.Quote(in.ErrorPrefix+".")
	case prefix != in.ErrorPrefix:
		return "", ""
	case in.SDK && !strings.HasSuffix(rest, exception):
		message = "the errors of " + in.Name + " end in " + wording.Quote(exception)
	case right != "":
		message = in.Name + " is not known to throw " + wording.Quote(name)
	default:
		return "", ""
	}
	if right == "" && (ourPrefix || !hasPrefix) {
		right = in.ErrorPrefix + "." + rest
		if in.SDK {
			right = errorName(in.ErrorPrefix, strings.TrimSuffix(rest, exception))
		}
	}
	if right != "" {
		hint = "did you mean " + wording.Quote(right) + "?"
	}
	return message, hint
}

// prefixes returns the prefix of the integration's errors, and that of the service's SDK integrations.
func (in *Integration) prefixes() []string {
	if in.service == nil {
		return []string{in.ErrorPrefix}
	}
	return []string{in.ErrorPrefix, in.service.Prefix}
}

// serviceThrows reports whether any operation of the service has the error. Models often omit one from an operation.
func (in *Integration) serviceThrows(name string) bool {
	d := optimized
	if in.SDK {
		d = sdk
	}
	return in.service != nil && slices.ContainsFunc(in.service.Operations, func(op table.Operation) bool {
		return slices.Contains(errorNames(in.ErrorPrefix, op, d), name)
	})
}

// nearestError returns the integration's error that a name without a prefix is near to, or "".
func (in *Integration) nearestError(name string) string {
	stems := make([]string, len(in.Errors))
	for i, known := range in.Errors {
		_, rest, _ := strings.Cut(known, ".")
		stems[i] = stem(rest)
	}
	if nearest, ok := wording.Nearest(stem(name), slices.Values(stems)); ok {
		return in.Errors[slices.Index(stems, nearest)]
	}
	// The slip may be in the word Exception.
	whole := in.ErrorPrefix + "." + name
	if nearest, ok := wording.Nearest(whole, slices.Values(in.Errors)); ok && strings.HasPrefix(whole, stem(nearest)) && !strings.HasSuffix(name, exception) {
		return nearest
	}
	return ""
}

// stem returns an error's name without the words that say nothing, which would make any two seem near.
func stem(name string) string {
	name = strings.TrimPrefix(strings.TrimPrefix(name, "Amazon"), "AWS")
	return strings.TrimSuffix(strings.TrimSuffix(name, exception), "Fault")
}
