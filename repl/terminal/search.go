package terminal

import (
	"strings"

	"github.com/chzyer/readline"
)

// A search mirrors readline's search of the history, whose text readline keeps to itself.
type search struct {
	on   bool
	text []rune
}

// follow takes a key that readline has handled.
func (s *search) follow(key rune) {
	switch {
	case key == readline.CharBckSearch || key == readline.CharFwdSearch:
		s.on = true
	case key == readline.CharBackspace || key == readline.CharCtrlH:
		s.text = s.text[:max(len(s.text)-1, 0)]
	case s.on && key >= ' ':
		s.text = append(s.text, key)
	default:
		*s = search{}
	}
}

// prompt returns what stands before a line: the usual prompt, unless a search is on.
func (s *search) prompt(usual, line string) string {
	switch text := string(s.text); {
	case !s.on:
		return usual
	case strings.Contains(strings.ToLower(line), strings.ToLower(text)):
		return "search '" + text + "': "
	default:
		return "no match '" + text + "': "
	}
}
