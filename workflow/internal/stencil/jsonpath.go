package stencil

import (
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// jsonPath reports whether a path or a call varies. It cuts what would not hand a hole on as it is.
func (s *scanner) jsonPath(node parser.Expr) (varies bool) {
	mark := len(s.cuts)
	switch node := node.(type) {
	case *parser.Path:
		varies, handsOn := s.path(node)
		return s.scanned(node.Span, varies) && (handsOn || s.cutFrom(mark, node.Span))
	case *parser.Call:
		f, _ := intrinsics.Lookup(node.Name)
		varies, handsOn := f.Random, !f.Random && node.Steps == nil
		for i, arg := range node.Args {
			if s.jsonPath(arg) {
				varies, handsOn = true, handsOn && takesHole(node.Name, i, len(s.cuts) > mark)
			}
		}
		return s.scanned(node.Span, varies) && (handsOn || s.cutFrom(mark, node.Span))
	}
	return false
}

// takesHole reports whether a function hands on a hole in its ith argument. After a cut, the
// argument may be a hole as a whole.
func takesHole(function string, i int, afterCut bool) bool {
	switch function {
	case "States.Array", "States.JsonToString":
		return true
	case "States.Format":
		return i > 0
	case "States.JsonMerge":
		return !afterCut
	}
	return false
}

func (s *scanner) path(path *parser.Path) (varies, handsOn bool) {
	root := s.data
	switch path.Root {
	case parser.Context:
		root = s.scene.Context
	case parser.Variable:
		root, _ = s.scene.Vars.Get(path.Name)
	default:
	}
	if root.Kind() == value.KindNull {
		return false, true
	}
	var keys []string
	for _, step := range path.Steps {
		if step.Kind != parser.KeyStep || step.Descend {
			break
		}
		keys = append(keys, step.Key)
	}
	varies, outside := s.reads(root, keys)
	return varies, outside && len(keys) == len(path.Steps)
}
