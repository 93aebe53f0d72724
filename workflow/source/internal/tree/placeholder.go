package tree

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Placeholders is a syntax for what a deployment fills in.
type Placeholders int

// The syntaxes.
const (
	Common     Placeholders = iota // ${name}, {{resolve:...}}, and #{name} for AWS's own parameters
	Serverless                     // those, and any #{name}
)

// These bound the search for a placeholder's closing brace.
const (
	longestPlaceholder = 1024
	deepestPlaceholder = 8
)

// Length returns the length of the placeholder that s starts with, or 0.
func (p Placeholders) Length(s string) int {
	switch {
	case strings.HasPrefix(s, "{{resolve:"):
		return closingBrace(s, 0)
	case strings.HasPrefix(s, "${"), strings.HasPrefix(s, "#{AWS::"), p == Serverless && strings.HasPrefix(s, "#{"):
		// The ${} and #{} of a States.Format template have no name.
		first, _ := utf8.DecodeRuneInString(strings.TrimLeft(s[len("${"):min(len(s), longestPlaceholder)], " "))
		if unicode.IsLetter(first) || unicode.IsDigit(first) || strings.ContainsRune("_!(", first) {
			return closingBrace(s, 1)
		}
	}
	return 0
}

// closingBrace returns the offset after the brace that closes s[opening], or 0. Between
// them may stand braces, pairs of quotes, and line breaks inside parentheses, as
// they do in serverless.yml and Terraform.
func closingBrace(s string, opening int) int {
	braces, parentheses, quotes := 0, 0, 0
	for i := opening; i < min(len(s), longestPlaceholder) && braces <= deepestPlaceholder && (s[i] != '\n' || parentheses > 0); i++ {
		switch s[i] {
		case '"':
			quotes++
		case '(':
			parentheses++
		case ')':
			parentheses--
		case '{':
			braces++
		case '}':
			braces--
			if braces == 0 && quotes%2 == 0 {
				return i + 1
			}
			if braces == 0 {
				return 0
			}
		}
	}
	return 0
}

// Is reports whether s is one placeholder and nothing else.
func (p Placeholders) Is(s string) bool { return s != "" && p.Length(s) == len(s) }

// In iterates over the ranges of the outermost placeholders in s.
func (p Placeholders) In(s string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for i := 0; i < len(s); i++ {
			if c := s[i]; c != '$' && c != '#' && c != '{' {
				continue
			}
			if n := p.Length(s[i:]); n > 0 {
				if !yield(i, i+n) {
					return
				}
				i += n - 1
			}
		}
	}
}

// Holds reports whether s has a placeholder.
func (p Placeholders) Holds(s string) bool {
	for range p.In(s) {
		return true
	}
	return false
}
