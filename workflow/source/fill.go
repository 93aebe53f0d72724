package source

import (
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/lazy"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// literals returns those of a Sub's variables, or of DefinitionSubstitutions,
// that have a literal value which the caller has not overridden.
func (b *builder) literals(variables *tree.Node) map[string]string {
	values := map[string]string{}
	for i := 0; variables != nil && i < len(variables.Keys); i++ {
		name, given := variables.Keys[i].Text.S, variables.Items[i]
		if _, set := b.set[name]; !set && given.Kind != value.KindNull && !given.Kind.IsContainer() && !b.placeholders.Holds(given.Text.S) {
			values[name] = given.Text.S
		}
	}
	return values
}

// neverStrings matches the fields in which a quoted placeholder can only stand
// for a number, a boolean or an array.
var neverStrings = lazy.Regexp(`^(\w*Seconds|Max(Attempts|Concurrency|Items|ItemsPerBatch|InputBytesPerBatch)|BackoffRate|` +
	`ToleratedFailure(Count|Percentage)|(Numeric|Boolean)\w*(Equals|Than)|Is(Present|Null|Numeric|String|Boolean|Timestamp)|` +
	`End|Retry|Catch|ErrorEquals|Choices|Branches|States)$`)

// fill returns a string with its placeholders filled in, or else made unknown. One
// that is wholly a placeholder may be filled with another type.
func (b *builder) fill(n *tree.Node, field string) built {
	if truth, ok := yaml11Boolean(n.Text.S); ok && b.yaml11 && n.Bare && !b.namesState(field) {
		return built{&tree.Node{Kind: value.KindBool, Text: n.Text}, value.Bool(truth)}
	}
	if at := strings.Index(n.Text.S, "<%"); at >= 0 && b.err == nil && (n.Bare || strings.HasSuffix(b.Name, ".erb")) {
		b.err = tree.Unsupported(n.Text.At(at), ErrUnrendered, "this is an ERB tag, which sfnx does not evaluate", "render the template first")
	}
	filled, holes := b.substitute(n)
	b.warnOfUnfilled(filled.S, holes)
	out := &tree.Node{Kind: value.KindString, Text: filled}
	if filled.S != n.Text.S && b.placeholders.Is(n.Text.S) {
		_, set := b.set[b.nameIn(n.Text.S)] // a template's own substitutions are always text
		typed, err := value.Limits{}.ParseString(filled.S)
		if err == nil && (n.Bare && set || neverStrings().MatchString(field)) {
			return built{out, typed}
		}
	}
	if holes == nil && filled.S == n.Text.S && n.Scalar.Kind() == value.KindString {
		return built{out, n.Scalar}
	}
	return built{out, value.Unknown(filled.S, holes...)}
}

// namesState reports whether the field in hand is a transition. A state named Yes can be
// reached even in YAML 1.1, which changes its key in the same way.
func (b *builder) namesState(field string) bool {
	return (field == "StartAt" || field == "Next" || field == "Default") && !b.inPayload()
}

// substitute replaces the placeholders that have values, and returns where the others are.
func (b *builder) substitute(n *tree.Node) (tree.Text, []diag.Span) {
	if b.deployed {
		b.spend(n, len(n.Text.S))
		return n.Text, nil
	}
	filled, holes := b.rewrite(n, n.Text, func(found string) (string, bool) {
		if b.only != nil {
			_, isPlaceholder := b.only[found]
			return found, !isPlaceholder
		}
		name, escaped := strings.CutPrefix(b.nameIn(found), "!")
		if escaped { // Sub's way to write ${name}, which DefinitionSubstitutions may then fill
			found = strings.Replace(found, "!", "", 1)
		}
		if escaped && !b.declared[name] {
			return found, true
		}
		if given, known := b.values[name]; known {
			return given, true
		}
		return found, false
	})
	for _, hole := range holes {
		b.unknown[filled.S[hole.Start:hole.End]] = true
	}
	return filled, holes
}

// replace fills in the given placeholders only.
func (b *builder) replace(n *tree.Node, values map[string]string) tree.Text {
	filled, _ := b.rewrite(n, n.Text, func(found string) (string, bool) {
		if given, known := values[b.nameIn(found)]; known {
			return given, true
		}
		return found, false
	})
	return filled
}

// rewrite replaces each placeholder in t with the text that f gives for it. That text is
// final if it is a value, and not final if it is still a placeholder, whose range is then
// among the holes. Final text is never searched again. Other text has the placeholders
// inside it filled, as in ${a.${b}}, and goes to f once more.
func (b *builder) rewrite(n *tree.Node, t tree.Text, f func(found string) (_ string, final bool)) (_ tree.Text, holes []diag.Span) {
	if !b.spend(n, len(t.S)) {
		return t, nil
	}
	var pieces []tree.Text
	done, length := 0, 0 // of t, and of the pieces
	for start, end := range b.placeholders.In(t.S) {
		piece := t.Slice(start, end)
		given, final := f(piece.S)
		if !final {
			if inner, _ := b.rewrite(n, t.Slice(start+len("${"), end), f); inner.S != piece.S[len("${"):] {
				given, final = f(piece.S[:len("${")] + inner.S)
			}
		}
		if !b.spend(n, len(given)+bytesPerValue) {
			return t, nil
		}
		if given != piece.S {
			piece = piece.StandIn(given)
		}
		length += start - done
		if !final {
			holes = append(holes, diag.Span{Start: length, End: length + len(given)})
		}
		pieces = append(pieces, t.Slice(done, start), piece)
		done = end
		length += len(given)
	}
	if pieces == nil {
		return t, nil
	}
	return tree.Concat(append(pieces, t.Slice(done, len(t.S)))), holes
}

// yaml11Boolean reads the words that are booleans in YAML 1.1 and strings in 1.2.
func yaml11Boolean(s string) (truth, ok bool) {
	switch s {
	case "yes", "Yes", "YES", "on", "On", "ON":
		return true, true
	case "no", "No", "NO", "off", "Off", "OFF":
		return false, true
	}
	return false, false
}
