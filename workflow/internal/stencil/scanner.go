package stencil

import (
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// A scanner finds the cuts in one expression.
type scanner struct {
	scene *Scene
	data  value.Value // that the expression searches, or null if it has no holes
	cuts  []diag.Span
	hole  Hole

	bound map[string]bool // JSONata's own variables, and whether each varies

	fault       *diag.Span // a place that is asked about, until the innermost node around it is found
	faultVaries bool
}

func newScanner(e *asl.Expr, scene *Scene) scanner {
	s := scanner{scene: scene, hole: Any}
	if scene.HoledData {
		s.data = scene.Data[e.From]
	}
	return s
}

// term returns the span of a whole expression, and whether it varies.
func (s *scanner) term(t *term) (diag.Span, bool) {
	if t.jsonPath != nil {
		return t.jsonPath.Range(), s.jsonPath(t.jsonPath)
	}
	return t.jsonata.Range(), s.jsonata(t.jsonata)
}

// scanned is told of each node after those inside it, and returns whether it varies.
func (s *scanner) scanned(node diag.Span, varies bool) bool {
	if s.fault != nil && node.Start <= s.fault.Start && s.fault.End <= node.End {
		s.fault, s.faultVaries = nil, varies
	}
	return varies
}

// cutFrom replaces the cuts since a mark with one of a whole node, which varies.
func (s *scanner) cutFrom(mark int, node diag.Span) bool {
	s.cuts = append(s.cuts[:mark], node)
	return true
}

// reads reports whether a read that starts with some keys can take in a hole, and whether it
// stays outside of that hole.
func (s *scanner) reads(root value.Value, keys []string) (varies, outside bool) {
	for _, key := range keys {
		if root.Kind() != value.KindObject {
			return HasHoles(root), false
		}
		root, _ = root.Get(key)
	}
	varies = HasHoles(root)
	if varies && anyText(root, func(text string) bool { return strings.ContainsRune(text, rune(Secret)) }) {
		s.hole = Secret
	}
	return varies, true
}
