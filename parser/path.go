package parser

import (
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/internal/display"
)

// wholePath reads a path that must use up the lexer.
func (l *lexer) wholePath() (*Path, *Error) {
	path, err := l.path(false)
	if err == nil && !l.done() {
		err = l.unexpected(". or [")
		switch next := strings.TrimLeft(l.rest(), " "); {
		case l.peek() != ' ' || len(path.Steps) == 0:
		case next[0] == '+' || next[0] == '-':
			err.Hint = "paths have no arithmetic; use States.MathAdd, or States.Format to join text"
		case path.Steps[len(path.Steps)-1].Dotted && !strings.ContainsAny(next[:1], ".[=<>!*/"):
			err.Hint = "a key with a space goes in brackets: ['first name']"
		}
	}
	return path, err
}

// path reads from a $ or @. As an argument, it stops at a comma or parenthesis.
func (l *lexer) path(argument bool) (*Path, *Error) {
	path := l.root()
	var err *Error
	path.Steps, err = l.steps(argument)
	path.End = l.pos
	return path, err
}

func (l *lexer) root() *Path {
	path := &Path{Span: Span{Start: l.pos}}
	switch {
	case l.accept("$$"):
		path.Root = Context
	case l.accept("@"):
		path.Root = Current
	default:
		l.pos++
		if path.Name = l.identifier(false); path.Name != "" {
			path.Root = Variable
		}
	}
	return path
}

func (l *lexer) steps(argument bool) ([]Step, *Error) {
	var room [8]Step
	steps := room[:0]
	for l.peek() == '.' || l.peek() == '[' {
		step := Step{Span: Span{Start: l.pos}}
		if l.accept(".") {
			step.Descend = l.accept(".")
		}
		var err *Error
		if l.peek() == '[' {
			err = l.bracketStep(&step)
		} else {
			err = l.dottedStep(&step, argument)
		}
		if err != nil {
			return nil, err
		}
		step.End = l.pos
		steps = append(steps, step)
	}
	return append([]Step(nil), steps...), nil
}

// dottedStep reads a name, which may hold nearly anything: length() is a name.
func (l *lexer) dottedStep(step *Step, argument bool) *Error {
	start, parentheses := l.pos, 0
	for l.skipHoles(); !l.done(); l.advance() {
		c := l.src[l.pos]
		if c == '.' || c == '[' || c == ' ' || argument && (isSpace(c) || parentheses == 0 && (c == ',' || c == ')')) {
			break
		}
		switch {
		case c == '(':
			parentheses++
		case c == ')':
			parentheses--
		case c == ']' || c == '\'' && parentheses <= 0:
			return errorf(Span{Start: l.pos, End: l.pos + 1}, "a key in a path cannot hold %c", c)
		}
	}
	step.Dotted, step.Key = true, l.src[start:l.pos]
	switch {
	case step.Key == "":
		return l.unexpected("a key after the dot")
	case step.Key == "*":
		step.Kind, step.Key = WildcardStep, ""
	case argument && parentheses > 0:
		return errorf(Span{Start: start, End: l.pos}, "this key has a ( that is not closed").hint("a key with a parenthesis goes in brackets: ['a(b']")
	case step.Key[0] == '*':
		return errorf(Span{Start: start, End: l.pos}, "a wildcard stands alone; there are no patterns for keys")
	}
	return nil
}

func (l *lexer) bracketStep(step *Step) *Error {
	open := l.pos
	if l.accept("[*]") {
		step.Kind = WildcardStep
		return nil
	}
	// As on AWS, brackets pair up whether or not they stand in quotes.
	for depth := 0; l.pos == open || depth > 0; l.advance() {
		switch {
		case l.done():
			return errorf(Span{Start: open, End: l.end}, "this [ is not closed")
		case l.peek() == '[':
			depth++
		case l.peek() == ']':
			depth--
		}
	}
	if len(l.holesIn(open, l.pos)) > 0 {
		return nil // the path is unknown, whatever else the brackets hold
	}
	inner := l.within(open+1, l.pos-1)
	var err *Error
	switch inner.peek() {
	case '\'':
		err = inner.keys(step)
	case '"':
		err = inner.doubleQuoted()
	case '?':
		err = inner.filter(step)
	case '(':
		err = inner.fromEnd(step)
	case '*':
		err = errorf(Span{Start: open, End: l.pos}, "a wildcard is written [*], alone and without spaces")
	default:
		err = inner.indexes(step)
	}
	if err == nil && !inner.done() {
		return inner.unexpected("]")
	}
	return err
}

func (l *lexer) keys(step *Step) *Error {
	for {
		start := l.pos
		if !l.accept("'") {
			return l.unexpected("a key in single quotes")
		}
		key, _, closed := strings.Cut(l.rest(), "'")
		if !closed || strings.ContainsAny(key, "[]") || strings.HasSuffix(key, `\`) && strings.Count(l.rest(), "'")%2 == 0 {
			return errorf(Span{Start: start, End: l.end}, "wanted a key in single quotes that holds no ', [ or ]").
				hint("keys in brackets have no escapes, so no path can name such a key")
		}
		l.pos += len(key) + 1
		l.skipSpace()
		more := l.accept(",")
		if !more && step.Keys == nil {
			step.Key = key
			return nil
		}
		step.Kind, step.Keys = KeysStep, append(step.Keys, key)
		if !more {
			return nil
		}
		l.skipSpace()
	}
}

func (l *lexer) fromEnd(step *Step) *Error {
	whole := l.span()
	take := func(text string) bool {
		l.skipSpace()
		return l.accept(text)
	}
	if take("(") && (take("@.length") || take("@.size()")) && take("-") && !take("-") {
		n, present, err := l.integer()
		if err != nil || present && take(")") {
			step.Kind, step.Index = FromEndStep, n
			return err
		}
	}
	return errorf(whole, "the only computed index is (@.length-N)")
}

// integer reads an index, if there is one, and the space around it.
func (l *lexer) integer() (n int, present bool, err *Error) {
	l.skipSpace()
	start := l.pos
	negative := l.accept("-")
	if !l.digits() {
		if negative {
			return 0, false, l.unexpected("a digit")
		}
		return 0, false, nil
	}
	wide, tooWide := strconv.ParseInt(l.src[start:l.pos], 10, 32)
	if tooWide != nil {
		return 0, false, errorf(Span{Start: start, End: l.pos}, "an index must fit in 32 bits")
	}
	l.skipSpace()
	return int(wide), true, nil
}

func (l *lexer) indexes(step *Step) *Error {
	whole := *l
	first, present, err := l.integer()
	switch {
	case err != nil:
		return err
	case l.accept(":"):
		step.Kind, step.Slice = SliceStep, &Slice{From: first, HasFrom: present}
		return l.slice(step.Slice, whole.span())
	case !present && IsIdentifier(whole.rest()):
		return errorf(whole.span(), "a key in brackets takes single quotes").hint("write ['" + display.Cut(whole.rest(), 60) + "']")
	case !present && l.peek() == '$':
		return errorf(whole.span(), "an index must be a number, not a path").hint("use States.ArrayGetItem(array, index)")
	case !present:
		return l.unexpected("an index, a slice, a quoted key, * or a filter")
	case strings.HasPrefix(l.rest(), ".."):
		return errorf(whole.span(), "AWS reads this as one index, not as a range").hint("a slice is written [0:2], and leaves out its end")
	}
	step.Kind, step.Index = IndexStep, first
	for l.accept(",") {
		if step.Kind == IndexStep {
			step.Kind, step.Index, step.Indexes = IndexesStep, 0, []int{first}
		}
		next, present, err := l.integer()
		if err != nil {
			return err
		} else if !present {
			return l.unexpected("an index")
		}
		step.Indexes = append(step.Indexes, next)
	}
	return nil
}

// slice reads what follows the first colon.
func (l *lexer) slice(s *Slice, whole Span) (err *Error) {
	if s.To, s.HasTo, err = l.integer(); err != nil {
		return err
	}
	if !s.HasFrom && !s.HasTo {
		return errorf(whole, "a slice needs a start or an end").hint("[*] selects every element")
	}
	if l.accept(":") {
		if s.Stride, s.HasStride, err = l.integer(); err == nil && !s.HasStride {
			return l.unexpected("a number")
		}
	}
	return err
}
