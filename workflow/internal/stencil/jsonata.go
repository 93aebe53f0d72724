package stencil

import (
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/jsonata"
	tree "github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/value"
)

// jsonata reports whether an expression varies. It cuts what would not hand a hole on as it is.
func (s *scanner) jsonata(node tree.Expr) bool {
	mark, children := len(s.cuts), tree.Children(node)
	varies, handsOn := false, true
	switch node := node.(type) {
	case *tree.Name, *tree.Literal:
		return false
	case *tree.Variable:
		return s.scanned(node.Span, s.variable(node.Name, nil)) && s.cutFrom(mark, node.Span)
	case *tree.Bind:
		varies = s.jsonata(node.Value)
		if s.bound == nil {
			s.bound = map[string]bool{}
		}
		s.bound[node.Variable.Name] = varies || s.bound[node.Variable.Name]
		return varies
	case *tree.Path:
		if name, keys := node.LeadingKeys(); name != "" {
			varies, children = s.variable(name, keys), children[1:]
			handsOn = !varies || isPlain(node, keys) && s.staysOutside(name, keys)
		}
	}
	for _, child := range children {
		if s.jsonata(child) {
			varies, handsOn = true, handsOn && keepsHole(node, child)
		}
	}
	return s.scanned(node.Range(), varies) && (handsOn || s.cutFrom(mark, node.Range()))
}

// variable reports whether a variable varies, or the part of it that some keys lead to.
func (s *scanner) variable(name string, keys []string) bool {
	if varies, ok := s.bound[name]; ok {
		return varies
	}
	root, ok := s.root(name)
	if !ok {
		f, _ := jsonata.Lookup("$" + name)
		return f.Varies && (!s.scene.KnownTime || name != "now" && name != "millis")
	}
	varies, _ := s.reads(root, keys)
	return varies
}

func (s *scanner) staysOutside(name string, keys []string) bool {
	root, ok := s.root(name)
	_, outside := s.reads(root, keys)
	return ok && outside
}

// root returns the value of a variable from outside the expression, as far as it may have holes.
func (s *scanner) root(name string) (value.Value, bool) {
	if _, isOwn := s.bound[name]; isOwn {
		return value.Value{}, false
	} else if name != "states" {
		return s.scene.Vars.Get(name)
	}
	return value.Object(value.Member{Key: "context", Value: s.scene.Context},
		value.Member{Key: "result", Value: s.data}, value.Member{Key: "errorOutput", Value: s.data}), true
}

// isPlain reports whether a path has nothing after its variable but some keys.
func isPlain(path *tree.Path, keys []string) bool {
	return len(keys) > 0 && len(tree.Children(path)) == 1+len(keys)
}

// keepsHole reports whether a node puts the value of a child in its own without looking into it.
func keepsHole(node, child tree.Expr) bool {
	switch node := node.(type) {
	case *tree.Block:
		return true
	case *tree.Object:
		for _, pair := range node.Pairs {
			if pair.Key == child {
				return false
			}
		}
		return true
	case *tree.Array:
		return isOneValue(child)
	case *tree.Binary:
		return node.Op == tree.Concat
	case *tree.Condition:
		return child != node.If
	case *tree.Path: // items.{…}
		last := node.Steps[len(node.Steps)-1]
		return child == last.Expr && last.IsBare() && node.Group == nil && isObject(child)
	case *tree.Lambda:
		return isObject(child)
	case *tree.Call:
		switch _, isLambda := child.(*tree.Lambda); calleeOf(node) {
		case "string", "merge":
			return len(node.Args) == 1 && child == node.Args[0]
		case "map":
			return isLambda
		}
	}
	return false
}

func isObject(node tree.Expr) bool {
	_, ok := node.(*tree.Object)
	return ok
}

func calleeOf(call *tree.Call) string {
	if v, ok := call.Func.(*tree.Variable); ok {
		return v.Name
	}
	return ""
}

// isOneValue reports whether a node surely gives one element to an array around it.
func isOneValue(node tree.Expr) bool {
	switch node := node.(type) {
	case *tree.Binary:
		return node.Op == tree.Concat
	case *tree.Call:
		f, _ := jsonata.Lookup("$" + calleeOf(node))
		return f.Varies && f.Name != "$shuffle"
	case *tree.Path:
		name, keys := node.LeadingKeys()
		return name == "states" && isPlain(node, keys) && keys[0] == "context" && !execution.IsInData(keys[1:])
	}
	return isObject(node)
}
