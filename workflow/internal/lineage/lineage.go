// Package lineage works out, from the syntax of an expression, where each part of its
// value comes from and what it wants of the data that it reads.
//
// A [Source] answers the first question and a [Use] the second. Both are the same for
// the two query languages. They serve to explain a failure and to make up data, so where
// the syntax does not tell, they say nothing.
package lineage

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// A Root is one of the things that an expression can read.
type Root uint8

// The roots.
const (
	Data    Root = iota // what its field applies to: $, $states.result or $states.errorOutput
	Input               // the state's input
	Context             // $$
	Vars                // an object of the variables
)

// A Ref is a part of what an expression can read.
type Ref struct {
	Root Root
	Path Path

	// Vague is set if the expression may find the value elsewhere too, or build it.
	Vague bool
}

// A Source returns the places from which the part of a value at a path is taken, the
// likeliest first. There are none if the expression makes that part itself, or lacks it.
// The slice is the caller's to change.
type Source func(Path) []Ref

// None is the source of a value that is taken from nowhere.
func None(Path) []Ref { return nil }

// At returns the source of a value that is read from one place.
func At(root Root, path ...Move) Source {
	return func(rest Path) []Ref { return []Ref{{Root: root, Path: slices.Concat(path, rest)}} }
}

// below returns the source of a part of the value.
func (s Source) below(moves ...Move) Source {
	return func(rest Path) []Ref { return s(slices.Concat(moves, rest)) }
}

// vague returns s for a value that mixes it with others.
func (s Source) vague() Source {
	return func(path Path) []Ref {
		refs := s(path)
		for i := range refs {
			refs[i].Vague = true
		}
		return refs
	}
}

// either returns the source of a value that may come from any of several.
func (r *Reader) either(sources ...Source) Source {
	const mostRefs = 4
	return func(path Path) (refs []Ref) {
		for _, s := range sources {
			if r.fuel > 0 && len(refs) < mostRefs {
				r.fuel--
				refs = append(refs, s.vague()(path)...)
			}
		}
		return refs
	}
}

// bounded returns s with a limit on the alternatives that one question follows. Variables that
// are each built from the last can make their number grow exponentially.
func (r *Reader) bounded(s Source) Source {
	const mostAlternatives = 500
	return func(path Path) []Ref {
		r.fuel = mostAlternatives
		return s(path)
	}
}

// listOf returns the source of an array, given that of each element.
func listOf(element func(i int) Source) Source {
	return func(path Path) []Ref {
		if i, rest, ok := path.CutElement(); ok {
			return element(i)(rest)
		}
		return nil
	}
}

func arrayOf(elements []Source) Source {
	return listOf(func(i int) Source {
		if i >= len(elements) {
			return None
		}
		return elements[i]
	})
}

// piecesOf returns the source of the array that a string is split into.
func piecesOf(text Source, separator string) Source {
	return listOf(func(i int) Source { return text.below(Move{Kind: Piece, Key: separator, Index: i}) })
}

// Template returns the source of a value in which expressions stand at some JSON Pointers.
func Template(parts map[string]Source) Source {
	return func(path Path) []Ref {
		var pointer jsontext.Pointer
		for i := 0; ; i++ {
			if part := parts[string(pointer)]; part != nil {
				return part(path[i:])
			}
			if i == len(path) {
				return nil
			}
			pointer = path[i].appendTo(pointer)
		}
	}
}

// hashAlgorithm is one that the hash functions of both languages take.
const hashAlgorithm = "SHA-256"

// A Want is what an expression needs of a value.
type Want struct {
	Types    shape.Types // those that it can take; 0 means any
	Like     value.Value // a value that suits it, or with which it is compared; null if there is none
	Optional bool        // it only asks whether the value is there
	OrMany   bool        // an array of such values will do as well
	OrOne    bool        // one element will do in place of the array
	Least    int         // the fewest elements that it needs of an array
	Peer     *Peer       // with which it is compared, if that is no literal

	// Favours, if the use is a test, reports whether a value helps the test's whole rule to hold.
	Favours func(value.Value) bool
}

// A Use is one value that an expression reads.
type Use struct {
	Refs []Ref
	Want
	Site diag.Site
	Span diag.Span

	// Chooses is set if the value is part of a condition, which picks one of two values.
	Chooses bool
}

// A Reader reads the syntax of expressions, and collects their uses.
type Reader struct {
	Uses []Use
	site diag.Site // of the expression in hand
	fuel int       // the alternatives that the question in hand may still follow
}

// use records a use of a value, and returns its source.
func (r *Reader) use(s Source, want Want, span diag.Span) Source {
	if refs := r.bounded(s)(nil); refs != nil {
		r.Uses = append(r.Uses, Use{Refs: refs, Want: want, Site: r.site, Span: span})
	}
	return s
}
