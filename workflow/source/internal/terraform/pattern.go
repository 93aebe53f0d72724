package terraform

import (
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/lazy"
)

// compile returns a regular expression, or nil after an error. It counts the steps of finding all its
// matches in a string by a trial, since for a pattern such as a*b|a they grow with the square of the length.
func (e *evaluation) compile(pattern text, s string) *regexp.Regexp {
	if !e.spend(pattern.Text, product(len(pattern.S), stepsPerCall)/2) ||
		!e.spend(pattern.Text, product(strings.Count(strings.ToLower(pattern.S), `\p`), 4*stepsPerSlowJob)) { // a class of Unicode takes long
		return nil
	}
	compiled, err := regexp.Compile(pattern.S)
	if err != nil {
		e.refuse(pattern.Text, display.Cut(err.Error(), 200))
		return nil
	}
	parsed, _ := syntax.Parse(pattern.S, syntax.Perl) // neither can fail now
	program, _ := syntax.Compile(parsed.Simplify())
	size := len(program.Inst)
	for done := 0; done <= len(s) && e.spend(pattern.Text, size); {
		affordable := min(len(s)-done, product((mostSteps-e.steps)/size+1, bytesPerStep))
		rest := strings.NewReader(s[done : done+affordable])
		match := compiled.FindReaderIndex(rest)
		e.spend(pattern.Text, product((affordable-rest.Len())/bytesPerStep, size))
		if match == nil {
			break
		}
		done += max(match[1], 1)
	}
	if e.err != nil {
		return nil
	}
	return compiled
}

var groupReference = lazy.Regexp(`\$(\$|\w+|\{\w+\})`)

// replaceMatches replaces each match of a regular expression. The replacement may refer to its groups.
func (e *evaluation) replaceMatches(s, pattern, replacement text) text {
	compiled := e.compile(pattern, s.S)
	if compiled == nil || !e.spend(s.Text, len(replacement.S)) {
		return s
	}
	references := groupReference().FindAllStringSubmatchIndex(replacement.S, -1)
	return e.rewrite(s, compiled.FindAllStringSubmatchIndex(s.S, -1), func(match []int) text {
		return e.rewrite(replacement, references, func(reference []int) text {
			name := strings.Trim(replacement.S[reference[2]:reference[3]], "{}")
			group, err := strconv.Atoi(name)
			if err != nil {
				group = compiled.SubexpIndex(name)
			}
			switch {
			case name == "$":
				return replacement.slice(reference[2], reference[3])
			case group < 0 || group > compiled.NumSubexp() || match[2*group] < 0:
				return replacement.slice(0, 0)
			}
			return s.slice(match[2*group], match[2*group+1])
		})
	})
}
