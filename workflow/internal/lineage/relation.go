package lineage

import (
	"cmp"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
)

// A relation is an operator that compares, as either language writes it. Those that
// are not named here count as equality.
type relation string

// orders reports whether the relation asks which value is the greater.
func (op relation) orders() bool { return op != op.flipped() }

// flipped returns the relation with its sides exchanged.
func (op relation) flipped() relation {
	switch op {
	case "<":
		return ">"
	case "<=":
		return ">="
	case ">":
		return "<"
	case ">=":
		return "<="
	}
	return op
}

// holds reports whether v is in the relation to a bound.
func (op relation) holds(v, bound value.Value) bool {
	switch {
	case !op.orders():
		return v.Equal(bound) != (op == "!=")
	case v.Kind() != bound.Kind():
		return false
	}
	order := cmp.Compare(v.Text(), bound.Text())
	if v.Kind() == value.KindNumber {
		order = cmp.Compare(v.Float64(), bound.Float64())
	}
	return order < 0 && op[0] == '<' || order > 0 && op[0] == '>' || order == 0 && (op == "<=" || op == ">=")
}

// passing returns a value that is in the relation to a bound, or null.
func (op relation) passing(bound value.Value) value.Value {
	switch isNumber := bound.Kind() == value.KindNumber; {
	case op == ">" && isNumber, op == "!=" && isNumber:
		return value.Float(bound.Float64() + 1)
	case op == "<" && isNumber:
		return value.Float(bound.Float64() - 1)
	case op == "!=":
		return value.Value{}
	}
	return bound
}

// A Peer is a value that only a run knows, with which a use's value must pass a comparison.
type Peer struct {
	Refs []Ref
	op   relation
}

// Suiting returns a value that passes beside the peer's. It returns null if own passes already, or it knows none.
func (p *Peer) Suiting(own, peer value.Value) value.Value {
	if !peer.IsKnown() || peer.Kind().IsContainer() || p.op.holds(own, peer) {
		return value.Value{}
	}
	return p.op.passing(peer)
}

// IsEqual reports whether the two values are to be the same.
func (p *Peer) IsEqual() bool { return !p.op.orders() && p.op != "!=" }

// relate records that a relation must hold between two values. The left one is the first to give way.
func (r *Reader) relate(left Source, op relation, right Source, span diag.Span) {
	if lefts, rights := r.bounded(left)(nil), r.bounded(right)(nil); lefts != nil && rights != nil {
		r.use(left, Want{Peer: &Peer{rights, op}}, span)
		r.use(right, Want{Peer: &Peer{lefts, op.flipped()}}, span)
	}
}
