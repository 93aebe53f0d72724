package terminal

import (
	"slices"
	"strings"

	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/render"
)

// highlight colours a line that may be half typed. It changes no character.
func highlight(line string) string {
	const style = render.Style(true)
	var b strings.Builder
	if strings.HasPrefix(line, ":") {
		command, _, _ := strings.Cut(line, " ")
		b.WriteString(style.Paint(render.Keyword, command))
		line = line[len(command):]
	}
	for token := range parser.Tokens(line) {
		if color, ok := colorOf(token, line); ok {
			b.WriteString(style.Paint(color, token.Text))
		} else {
			b.WriteString(token.Text)
		}
	}
	return b.String()
}

// colorOf returns the colour of one of a line's tokens, if it has one.
func colorOf(token parser.Token, line string) (_ render.Color, ok bool) {
	switch token.Kind {
	case parser.RootToken, parser.KeyToken:
		return render.Key, true
	case parser.StringToken, parser.JSONStringToken:
		return render.Text, true
	case parser.NumberToken:
		return render.Number, true
	case parser.WordToken:
		switch _, isFunction := intrinsics.Lookup(token.Text); {
		case strings.HasSuffix(line[:token.Start], "@"): // @FILE
			return render.Key, true
		case isFunction:
			return render.Function, true
		case strings.HasPrefix(line[token.End:], "("): // a call of no known function
			return render.Failure, true
		case slices.Contains([]string{"true", "false", "null"}, token.Text):
			return render.Keyword, true
		}
	}
	return "", false
}
