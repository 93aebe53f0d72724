package terraform

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/lazy"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// An unknown is a value that only a deployment has. Two with one name are the same.
type unknown struct {
	written
	name   string   // an address, such as var.nap, or else the expression that computes it
	typ    cty.Type // cty.DynamicPseudoType if that is unknown too
	inputs []input  // what it is computed from; an address is its own input

	// The operator that gave it, if one did.
	operator *hclsyntax.Operation
	operands []term
	subject  string // the name of the unknown that it compares with a constant, if it does

	// Of a block, these give what the configuration says of it. Either may be nil, or return nil.
	attribute func(name string) term
	instances func() term
}

// An input is something that a deployment fills in.
type input struct {
	address  string
	variable *block // of the root module, if the input is that or a part of it
}

// overlaps reports whether one of two inputs is the other, or a part of it.
func (a input) overlaps(b input) bool {
	if len(a.address) > len(b.address) {
		a, b = b, a
	}
	rest, ok := strings.CutPrefix(b.address, a.address)
	return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

func (u *unknown) isAddress() bool { return len(u.inputs) == 1 && u.inputs[0].address == u.name }

// variable returns the variable of the root module that is all of u, or nil.
func (u *unknown) variable() *block {
	if u.isAddress() && u.inputs[0].variable != nil && u.inputs[0].variable.address == u.name {
		return u.inputs[0].variable
	}
	return nil
}

// cause returns the name to which a user would best give a value.
func (u *unknown) cause() string {
	if len(u.inputs) == 0 {
		return u.name
	}
	return u.inputs[0].address
}

// text returns a string that is all u.
func (u *unknown) text(at tree.Text) text {
	shown := "${" + u.name + "}"
	return text{at.StandIn(shown), []hole{{diag.Span{End: len(shown)}, u}}}
}

// These bound what an unknown remembers of its making.
const (
	longestName = 200
	mostInputs  = 16
)

// placeholderName makes a name fit to stand in ${ }, and keeps different names apart.
func placeholderName(name string) string {
	fit := strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`${}\`, r) {
			return -1
		}
		return r
	}, name[:min(len(name), longestName)])
	if strings.Count(fit, `"`)%2 == 1 {
		fit += `"`
	}
	if fit != name {
		fit = withChecksum(fit, name)
	}
	if !tree.Common.Is("${"+fit+"}") || fit != strings.TrimSpace(fit) {
		return "(" + fit + ")"
	}
	return fit
}

// withChecksum returns the name that stands for a fuller one.
func withChecksum(name, full string) string {
	return fmt.Sprintf("%s...%08x", name, crc32.ChecksumIEEE([]byte(full)))
}

// address returns the unknown at an address, or the value that the user gave it.
func (e *evaluation) address(at tree.Text, name string, typ cty.Type, variable *block) term {
	name = placeholderName(name)
	return e.filled(&unknown{written: written{at}, name: name, typ: typ, inputs: []input{{name, variable}}})
}

// derived returns the unknown that is computed from some terms, or the value that the user gave it.
func (e *evaluation) derived(at tree.Text, name string, from ...term) term {
	u := &unknown{written: written{at}, name: placeholderName(name), typ: cty.DynamicPseudoType}
	for _, t := range from {
		e.eachUnknown(t, func(part *unknown) {
			for _, in := range part.inputs {
				if len(u.inputs) < mostInputs && !slices.Contains(u.inputs, in) {
					u.inputs = append(u.inputs, in)
				}
			}
		})
	}
	return e.filled(u)
}

// A setting is a value that the user gives to an unknown.
type setting struct{ name, value string }

var bracketedKey = lazy.Regexp(`\["([^"]*)"\]`)

// dotted returns a name with each ["key"] as .key, since users may write either.
func dotted(name string) string {
	if !strings.Contains(name, `["`) {
		return name
	}
	return bracketedKey().ReplaceAllString(name, ".$1")
}

// filled returns u, unless the user gave it a value. That is read as JSON, unless u is a
// string or the value is not JSON.
func (e *evaluation) filled(u *unknown) term {
	e.spend(u.at, stepsPerCall)
	given, ok := e.set[dotted(u.name)]
	if !ok {
		return u
	}
	e.names[given.name] = true
	var t term = plain(u.at, given.value)
	if root, err := tree.ReadJSON(u.at.StandIn(given.value), tree.Common, nil); err == nil && u.typ != cty.String {
		t = e.fromNode(root, nil)
	}
	if failure := e.try(func() { t = e.convert(t, u.typ, nil) }); failure != nil {
		e.cannotTell(u.at, "the value given to "+u.name+" does not fit its type: "+failure.Message)
	}
	return t
}

// eachUnknown visits the unknowns at any depth of a term.
func (e *evaluation) eachUnknown(t term, visit func(*unknown)) {
	defer e.leave()
	if !e.enter(t.place()) {
		return
	}
	switch t := t.(type) {
	case *unknown:
		visit(t)
	case spread:
		visit(t.unknown)
	case text:
		e.spend(t.Text, len(t.holes))
		for _, h := range t.holes {
			visit(h.of)
		}
	case list:
		for _, item := range t.items {
			e.eachUnknown(item, visit)
		}
	case object:
		for _, m := range t.members {
			e.eachUnknown(m.key, visit)
			e.eachUnknown(m.value, visit)
		}
	}
}

// firstUnknown returns the first unknown at any depth of some terms, or nil.
func (e *evaluation) firstUnknown(terms ...term) (first *unknown) {
	for _, t := range terms {
		e.eachUnknown(t, func(u *unknown) { first = cmp.Or(first, u) })
	}
	return first
}

// describe returns terms much as HCL would write them, for the name of an unknown.
func (e *evaluation) describe(terms ...term) string {
	parts := make([]string, len(terms))
	for i, t := range terms {
		switch t := t.(type) {
		case *unknown:
			parts[i] = t.name
			if len(t.operands) > 1 {
				parts[i] = "(" + t.name + ")"
			}
		default:
			parts[i] = e.encode(t, t.place()).S
		}
	}
	return strings.Join(parts, ", ")
}

// assume starts the evaluation again with the defaults of the variables that t is computed
// from, if there are any. It is for a term without which there is little to check.
func (e *evaluation) assume(t term) {
	before := len(e.assumed)
	e.eachUnknown(t, func(u *unknown) {
		for _, in := range u.inputs {
			if v := in.variable; v != nil && !slices.Contains(e.assumed, v) && e.hasUsefulDefault(v) {
				e.assumed = append(e.assumed, v)
			}
		}
	})
	if len(e.assumed) > before {
		e.abort(tree.Unsupported(t.place().At(0), nil, "the evaluation must start again"))
	}
}

// need is like assume, and gives up if no default helps. What names t in the message.
func (e *evaluation) need(t term, at tree.Text, what string) {
	u := e.firstUnknown(t)
	if u == nil {
		return
	}
	e.assume(t)
	e.names[u.cause()] = true
	e.cannotTell(at, what+" depends on "+u.cause()+", which only a deployment knows", setHint(u.cause()))
}

func setHint(name string) string {
	return "give it a value with --set '" + wording.SetPair(name, "VALUE") + "', or check the output of terraform show -json"
}
