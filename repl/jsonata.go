package repl

import (
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/jsonata/syntax"
)

func isJSONata(code string) bool { return explain.Subject{Expr: strings.TrimSpace(code)}.IsJSONata() }

// JSONataIn returns the ranges of a half-typed line that are JSONata, without their {% and %}.
func (s *Session) JSONataIn(line string) (ranges []diag.Span) {
	if code, _ := codeOf(line); !s.Pending() && strings.HasPrefix(strings.TrimSpace(code), "$") && isJSONata(code) {
		return []diag.Span{{Start: max(strings.Index(line, strings.TrimSpace(code)), 0), End: len(line)}}
	}
	for at, inside := 0, s.pending.jsonata != ""; ; inside = false {
		if !inside {
			open := strings.Index(line[at:], "{%")
			if open < 0 {
				return ranges
			}
			at += open + len("{%")
		}
		code, _, _ := strings.Cut(line[at:], "%}")
		ranges = append(ranges, diag.Span{Start: at, End: at + len(code)})
		at += len(code)
	}
}

// jsonataEnds reports whether JSONata needs no more lines, and whether it stops inside a
// string. It ends with its %}, or if it has no {% when its brackets balance.
func jsonataEnds(code string) (ends, inString bool) {
	code, wrapped := strings.CutPrefix(strings.TrimSpace(code), "{%")
	depth, unclosed := 0, false
	for token := range syntax.Tokens(code) {
		unclosed, inString = token.Unclosed, token.Unclosed && token.Kind == syntax.StringToken
		switch code[token.Start:token.End] {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
	}
	if wrapped {
		return strings.HasSuffix(code, "%}") || depth < 0, inString
	}
	return depth <= 0 && !unclosed, inString
}
