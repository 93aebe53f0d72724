package source

import (
	"regexp"
	"strings"
	"sync"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
)

// literals returns those of a Sub's variables, or of DefinitionSubstitutions,
// that have a literal value which the caller has not overridden.
func (b *builder) literals(variables *node) map[string]string {
	values := map[string]string{}
	for i := 0; variables != nil && i < len(variables.keys); i++ {
		name, given := variables.keys[i].text.s, variables.items[i]
		if _, set := b.set[name]; !set && given.kind != value.KindNull && !given.kind.IsContainer() && !b.holdsPlaceholder(given.text.s) {
			values[name] = given.text.s
		}
	}
	return values
}

// neverStrings matches the fields in which a quoted placeholder can only stand
// for a number, a boolean or an array.
var neverStrings = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\w*Seconds|Max(Attempts|Concurrency|Items|ItemsPerBatch|InputBytesPerBatch)|BackoffRate|` +
		`ToleratedFailure(Count|Percentage)|(Numeric|Boolean)\w*(Equals|Than)|Is(Present|Null|Numeric|String|Boolean|Timestamp)|` +
		`End|Retry|Catch|ErrorEquals|Choices|Branches|States)$`)
})

// fill returns a string with its placeholders filled in, or else made unknown. One
// that is wholly a placeholder may be filled with another type.
func (b *builder) fill(n *node, field string) built {
	if truth, ok := yaml11Boolean(n.text.s); ok && b.yaml11 && n.bare && !b.namesState(field) {
		return built{&node{kind: value.KindBool, text: n.text}, value.Bool(truth)}
	}
	if at := strings.Index(n.text.s, "<%"); at >= 0 && b.err == nil && (n.bare || strings.HasSuffix(b.name, ".erb")) {
		b.err = b.cannotRead(n.text.at(at), ErrUnrendered, "this is an ERB tag, which sfnx does not evaluate", "render the template first")
	}
	filled, holes := b.substitute(n)
	out := &node{kind: value.KindString, text: filled}
	if filled.s != n.text.s && b.isPlaceholder(n.text.s) {
		_, set := b.set[b.nameIn(n.text.s)] // a template's own substitutions are always text
		typed, err := value.Limits{}.ParseString(filled.s)
		if err == nil && (n.bare && set || neverStrings().MatchString(field)) {
			return built{out, typed}
		}
	}
	if holes == nil && filled.s == n.text.s && n.scalar.Kind() == value.KindString {
		return built{out, n.scalar}
	}
	return built{out, value.Unknown(filled.s, holes...)}
}

// namesState reports whether the field in hand is a transition. A state named Yes can be
// reached even in YAML 1.1, which changes its key in the same way.
func (b *builder) namesState(field string) bool {
	return (field == "StartAt" || field == "Next" || field == "Default") && !b.inPayload()
}

// substitute replaces the placeholders that have values, and returns where the others are.
func (b *builder) substitute(n *node) (text, []diag.Span) {
	if b.deployed {
		b.spend(n, len(n.text.s))
		return n.text, nil
	}
	filled, holes := b.rewrite(n, n.text, func(found string) (string, bool) {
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
		b.unknown[filled.s[hole.Start:hole.End]] = true
	}
	return filled, holes
}

// replace fills in the given placeholders only.
func (b *builder) replace(n *node, values map[string]string) text {
	filled, _ := b.rewrite(n, n.text, func(found string) (string, bool) {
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
func (b *builder) rewrite(n *node, t text, f func(found string) (_ string, final bool)) (_ text, holes []diag.Span) {
	if !b.spend(n, len(t.s)) {
		return t, nil
	}
	var pieces []text
	done, length := 0, 0 // of t, and of the pieces
	for start, end := range b.placeholdersIn(t.s) {
		piece := t.slice(start, end)
		given, final := f(piece.s)
		if !final {
			if inner, _ := b.rewrite(n, t.slice(start+len("${"), end), f); inner.s != piece.s[len("${"):] {
				given, final = f(piece.s[:len("${")] + inner.s)
			}
		}
		if !b.spend(n, len(given)+64) {
			return t, nil
		}
		if given != piece.s {
			piece = piece.standIn(given)
		}
		if length += start - done; !final {
			holes = append(holes, diag.Span{Start: length, End: length + len(given)})
		}
		pieces, done, length = append(pieces, t.slice(done, start), piece), end, length+len(given)
	}
	if pieces == nil {
		return t, nil
	}
	return concat(append(pieces, t.slice(done, len(t.s)))), holes
}
