package parser

import (
	"strconv"
	"strings"
	"unicode"
)

// Key returns the step for an object's key, dotted if the key is a plain word.
// It returns false if no path can name the key.
func Key(key string) (step Step, ok bool) {
	dotted := key != "" && !strings.ContainsFunc(key, func(r rune) bool { return !isWordRune(r) })
	return Step{Kind: KeyStep, Key: key, Dotted: dotted}, !strings.ContainsAny(key, "'[]")
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func (c *Call) String() string    { return string(c.appendTo(nil)) }
func (p *Path) String() string    { return string(p.appendTo(nil)) }
func (l *Literal) String() string { return l.Raw }
func (u *Unknown) String() string { return u.Raw }
func (s *Step) String() string    { return string(s.appendTo(nil)) }
func (t *Term) String() string    { return string(t.appendTo(nil)) }

func (l *Literal) appendTo(dst []byte) []byte { return append(dst, l.Raw...) }
func (u *Unknown) appendTo(dst []byte) []byte { return append(dst, u.Raw...) }

func (c *Call) appendTo(dst []byte) []byte {
	dst = append(append(dst, c.Name...), '(')
	for i, arg := range c.Args {
		if i > 0 {
			dst = append(dst, ", "...)
		}
		dst = arg.appendTo(dst)
	}
	dst = append(dst, ')')
	for i := range c.Steps {
		dst = c.Steps[i].appendTo(dst)
	}
	return dst
}

func (p *Path) appendTo(dst []byte) []byte {
	switch p.Root {
	case Input, Variable:
		dst = append(append(dst, '$'), p.Name...)
	case Context:
		dst = append(dst, "$$"...)
	case Current:
		dst = append(dst, '@')
	}
	for _, step := range p.Steps {
		if p.Reference {
			step.Key = escapeReferenceKey(step.Key, step.Dotted)
		}
		dst = step.appendTo(dst)
	}
	return dst
}

func escapeReferenceKey(key string, dotted bool) string {
	var b []byte
	for i := range len(key) {
		if c := key[i]; c == '\\' || c == '\'' || dotted && strings.IndexByte(".[]*", c) >= 0 {
			b = append(b, '\\')
		}
		b = append(b, key[i])
	}
	return string(b)
}

func (s *Step) appendTo(dst []byte) []byte {
	if s.Descend {
		dst = append(dst, ".."...)
	} else if s.Dotted {
		dst = append(dst, '.')
	}
	if s.Dotted {
		return s.appendSelector(dst)
	}
	return append(s.appendSelector(append(dst, '[')), ']')
}

func (s *Step) appendSelector(dst []byte) []byte {
	number := func(n int, present bool) {
		if present {
			dst = strconv.AppendInt(dst, int64(n), 10)
		}
	}
	switch s.Kind {
	case KeyStep:
		if s.Dotted {
			return append(dst, s.Key...)
		}
		return append(dst, "'"+s.Key+"'"...)
	case KeysStep:
		return append(dst, "'"+strings.Join(s.Keys, "','")+"'"...)
	case IndexStep:
		number(s.Index, true)
	case FromEndStep:
		return append(dst, "(@.length-"+strconv.Itoa(s.Index)+")"...)
	case IndexesStep:
		for i, index := range s.Indexes {
			if i > 0 {
				dst = append(dst, ',')
			}
			number(index, true)
		}
	case SliceStep:
		number(s.Slice.From, s.Slice.HasFrom)
		dst = append(dst, ':')
		number(s.Slice.To, s.Slice.HasTo)
		if s.Slice.HasStride {
			dst = append(dst, ':')
			number(s.Slice.Stride, true)
		}
	case WildcardStep:
		return append(dst, '*')
	case FilterStep:
		return appendFilter(dst, s.Filter)
	}
	return dst
}

func appendFilter(dst []byte, terms []Term) []byte {
	dst = append(dst, "?("...)
	for i := range terms {
		if terms[i].Or {
			dst = append(dst, " || "...)
		} else if i > 0 {
			dst = append(dst, " && "...)
		}
		dst = terms[i].appendTo(dst)
	}
	return append(dst, ')')
}

func (t *Term) appendTo(dst []byte) []byte {
	dst = append(dst, strings.Repeat("(", t.Opens)...)
	if t.Not {
		dst = append(dst, '!')
	}
	dst = t.Left.appendTo(dst)
	if t.Right != nil {
		dst = t.Right.appendTo(append(dst, " "+t.Op+" "...))
	}
	return append(dst, strings.Repeat(")", t.Closes)...)
}
