package repl

import (
	"strings"

	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/render"
)

// highlight colours a line that may be half typed. It changes no character.
func highlight(line string) string {
	var b strings.Builder
	for rest := line; rest != ""; {
		n, color := nextToken(rest, len(rest) == len(line))
		if color == "" {
			b.WriteString(rest[:n])
		} else {
			b.WriteString(render.Style(true).Paint(color, rest[:n]))
		}
		rest = rest[n:]
	}
	return b.String()
}

func nextToken(s string, first bool) (length int, _ render.Color) {
	upTo := func(stops string) int { return 1 + strings.IndexAny(s[1:]+stops[:1], stops) }
	switch c := s[0]; {
	case c == ':' && first:
		return upTo(" "), render.Keyword
	case c == '\'' || c == '"':
		for length = 1; length < len(s) && s[length] != c; length++ {
			if s[length] == '\\' {
				length++
			}
		}
		return min(length+1, len(s)), render.Text
	case c == '$' || c == '@' || c == '.':
		return upTo(" ,()[]=!<>&|\""), render.Key
	case c == '-' || '0' <= c && c <= '9':
		return upTo(" ,()[]{}:&|"), render.Number
	case strings.IndexByte(" ,()[]{}:=!<>&|?*", c) >= 0:
		return 1, ""
	}
	length = upTo(" ,()[]{}:=!<>&|'\"")
	word := s[:length]
	switch _, isFunction := intrinsics.Lookup(word); {
	case isFunction:
		return length, render.Function
	case strings.HasPrefix(s[length:], "("):
		return length, render.Failure
	case word == "true" || word == "false" || word == "null":
		return length, render.Keyword
	}
	return length, ""
}
