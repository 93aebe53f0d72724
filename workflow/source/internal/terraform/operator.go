package terraform

import (
	"sync"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

var symbols = sync.OnceValue(func() map[*hclsyntax.Operation]string {
	return map[*hclsyntax.Operation]string{
		hclsyntax.OpLogicalOr: "||", hclsyntax.OpLogicalAnd: "&&", hclsyntax.OpLogicalNot: "!",
		hclsyntax.OpEqual: "==", hclsyntax.OpNotEqual: "!=",
		hclsyntax.OpGreaterThan: ">", hclsyntax.OpGreaterThanOrEqual: ">=", hclsyntax.OpLessThan: "<", hclsyntax.OpLessThanOrEqual: "<=",
		hclsyntax.OpAdd: "+", hclsyntax.OpSubtract: "-", hclsyntax.OpMultiply: "*", hclsyntax.OpDivide: "/", hclsyntax.OpModulo: "%",
		hclsyntax.OpNegate: "-",
	}
})

func (s scope) binary(x *hclsyntax.BinaryOpExpr, at tree.Text) term {
	left := s.eval(x.LHS)
	switch x.Op {
	case hclsyntax.OpLogicalAnd, hclsyntax.OpLogicalOr:
		return s.logical(x, left, at)
	case hclsyntax.OpNotEqual:
		return s.operate(hclsyntax.OpLogicalNot, at, s.equal(left, s.eval(x.RHS), at))
	case hclsyntax.OpEqual:
		return s.equal(left, s.eval(x.RHS), at)
	}
	return s.operate(x.Op, at, left, s.eval(x.RHS))
}

// logical evaluates && and ||, which one known operand may settle.
func (s scope) logical(x *hclsyntax.BinaryOpExpr, left term, at tree.Text) term {
	settles := func(t term) bool {
		known, ok := t.(scalar)
		return ok && known.RawEquals(cty.BoolVal(x.Op == hclsyntax.OpLogicalOr))
	}
	if settles(left) {
		return left
	}
	var right term
	if failure := s.try(func() { right = s.eval(x.RHS) }); failure != nil && s.firstUnknown(left) == nil {
		s.fail(failure)
	} else if failure != nil { // as in a != null && a.b, the left operand guards the right one
		right = boolean(at, x.Op == hclsyntax.OpLogicalOr)
	}
	if s.err != nil || settles(right) {
		return boolean(at, x.Op == hclsyntax.OpLogicalOr)
	}
	return s.operate(x.Op, at, left, right)
}

// equal evaluates ==. An unknown result has any constant as its second operand.
func (e *evaluation) equal(a, b term, at tree.Text) term {
	if e.firstUnknown(a) == nil {
		a, b = b, a
	}
	u, isUnknown := a.(*unknown)
	if isUnknown && isNull(b) && u.variable() != nil && u.variable().attributes["nullable"].is("false") {
		return boolean(at, false)
	}
	if !isUnknown && e.firstUnknown(b) == nil {
		partly, isText := a.(text)
		constant, _ := b.(text)
		if kindOf(a) != kindOf(b) || isText && partly.holes != nil && constant.S == "" && partly.whole() == nil {
			return boolean(at, false)
		}
	}
	return e.operate(hclsyntax.OpEqual, at, a, b)
}

func (e *evaluation) operate(op *hclsyntax.Operation, at tree.Text, operands ...term) term {
	if e.firstUnknown(operands...) == nil {
		return e.apply(op.Impl, symbols()[op], at, operands, false)
	}
	name := symbols()[op] + e.describe(operands[0])
	if len(operands) == 2 {
		name = e.describe(operands[0]) + " " + symbols()[op] + " " + e.describe(operands[1])
	}
	result := e.derived(at, name, operands...)
	if u, ok := result.(*unknown); ok {
		u.typ, u.operator, u.operands = op.Type, op, operands
		if subject, ok := operands[0].(*unknown); ok && op == hclsyntax.OpEqual && e.firstUnknown(operands[1]) == nil {
			u.subject = subject.name
		}
	}
	return result
}
