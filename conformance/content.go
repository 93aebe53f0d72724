package conformance

import (
	"errors"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/value"
)

// This file reads what a section holds, which is its own text or the file that it names with @.

// origin returns a section's text, or @ and the path of the file that it names.
func (p *reader) origin(s *section) string {
	if name, elsewhere := strings.CutPrefix(s.text, "@"); elsewhere {
		return "@" + p.resolve(name)
	}
	return s.text
}

// nameOf returns the name of the file that a section names. A section that has its own
// text is taken for a file beside the golden file, so that its links start there.
func (p *reader) nameOf(s *section) string {
	if name, elsewhere := strings.CutPrefix(s.text, "@"); elsewhere {
		return p.resolve(name)
	}
	return p.resolve("section")
}

// content returns a section's text, or that of the file it names.
func (p *reader) content(s *section) (string, error) {
	name, elsewhere := strings.CutPrefix(s.text, "@")
	if !elsewhere {
		return s.text, nil
	}
	if p.open == nil {
		return "", p.errorf(s.first, "other files cannot be read here")
	}
	text, err := p.open(p.resolve(name))
	if err != nil {
		return "", p.errorf(s.first, "%v", err)
	}
	return text, nil
}

// errorIn returns an error at a place in a section's content.
func (p *reader) errorIn(s *section, line, column int, message string) error {
	if name, elsewhere := strings.CutPrefix(s.text, "@"); elsewhere {
		return p.errorf(s.first, "%s:%d:%d: %s", name, line, column, message)
	}
	return p.errorf(s.first+line-1, "in %s: %s", s.name, message)
}

// parseData fills in the value of a section that holds JSON or mocks.
func (p *reader) parseData(s *section) (err error) {
	switch {
	case s.name == "expr", s.name == "state", s.name == "machine", slices.Contains(texts, s.name), s.isExpectation() && s.text == "":
		return nil
	case slices.Contains(layers, s.name):
		return p.parseMocks(s)
	case s.isExpectation() && strings.HasPrefix(s.text, "@"):
		return p.errorf(s.first, "an expectation must be in the file itself")
	}
	s.value, err = p.cache.values.try(p.origin(s), func() (value.Value, error) {
		text, err := p.content(s)
		if err != nil {
			return value.Value{}, err
		}
		v, err := value.Limits{}.ParseString(text)
		if refusal, ok := errors.AsType[*value.ParseError](err); ok {
			err = p.errorIn(s, refusal.Line, refusal.Column, refusal.Message)
		}
		return v, err
	})
	if err == nil && (s.name == "context" || s.name == "vars") && s.value.Kind() != value.KindObject {
		return p.errorIn(s, 1, 1, "wanted an object, but found "+s.value.Describe())
	}
	return err
}
