package parser

import (
	"strings"

	"github.com/sfnx/sfnx/internal/wording"
)

// ParseReference reads a reference path, as ResultPath and ItemsPath hold. It
// names one value by .key, ['key'] and [index] steps, and a backslash escapes
// the character after it. Its errors are of type [*Error].
func ParseReference(src string) (*Path, error) {
	tree, err := Options{Reference: true}.Parse(src)
	path, _ := tree.(*Path)
	return path, err
}

func (l *lexer) reference() (*Path, *Error) {
	if l.peek() != '$' {
		err := errorf(l.span(), "wanted a path that starts with $, but found %s", wording.Quote(l.rest()))
		if strings.HasPrefix(l.rest(), "States.") {
			err.Hint = "functions cannot be called here; call it in an earlier state's Parameters or Assign"
		}
		return nil, err
	}
	path := l.root()
	path.Reference = true
	for !l.done() {
		step := Step{Span: Span{Start: l.pos}}
		if err := l.referenceStep(&step); err != nil {
			return nil, err
		}
		step.End = l.pos
		path.Steps = append(path.Steps, step)
	}
	path.End = l.pos
	return path, nil
}

func (l *lexer) referenceStep(step *Step) *Error {
	dot := l.accept(".")
	switch {
	case l.accept("['"):
		step.Key = l.escapedUntil("'")
		if !l.accept("']") {
			return l.notReference("']")
		}
	case l.accept("["):
		index, present, err := l.integer()
		switch {
		case err != nil:
			return err
		case !present:
			return l.notReference("an index or a key in single quotes")
		case !l.accept("]"):
			return l.notReference("]")
		}
		step.Kind, step.Index = IndexStep, index
	case dot:
		step.Dotted, step.Key = true, l.escapedUntil(".[]*")
		if step.Key == "" {
			return l.notReference("a key after the dot")
		}
	default:
		return l.notReference(". or [")
	}
	return nil
}

func (l *lexer) escapedUntil(stops string) string {
	start := l.pos
	for l.skipHoles(); !l.done() && strings.IndexByte(stops, l.peek()) < 0; l.advance() {
		if l.peek() == '\\' && l.pos+1 < l.end {
			l.pos++
		}
	}
	return unescape(l.src[start:l.pos])
}

func (l *lexer) notReference(wanted string) *Error {
	return l.unexpected(wanted).hint("this field takes a reference path, which names one value: no *, .., slices, lists or filters")
}
