package jsonata

import (
	"fmt"
	"slices"

	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/jsonata/syntax"
)

// takes reports whether a parameter can have an argument. Nothing will do for all but a function.
func takes(p *syntax.Param, arg datum) bool {
	return p.Type&arg.typ != 0 || p.Type == arrayType || arg.isNothing() && p.Type != functionType
}

// fit checks the arguments from base on against a function's signature, and leaves one
// for each parameter. It returns the site at which to blame them.
func (r *run) fit(f *function, base int, in datum, site *callSite) *callSite {
	params, given := f.signature.Params, r.args[base:]
	r.spend(len(params) / 2)
	for i := 0; r.unknowns && i < len(given); i++ {
		if i >= len(params) || params[i].Type != syntax.Any {
			r.needStructure(given[i])
		}
	}
	if !fitsInOrder(params, given) {
		counts := make([]int, len(params))
		if !r.match(params, given, counts) {
			r.failToFit(f, given, site)
			return site
		}
		r.args, site = append(r.args[:base], r.arrangeArgs(f, slices.Clone(given), counts, in, site)...), site.indirect
	}
	for len(r.args)-base < len(params) {
		r.args = append(r.args, datum{})
	}
	for i := range r.args[base:] {
		if p := &params[min(i, len(params)-1)]; p.Type == arrayType {
			d := r.fitArray(f, p, i, r.args[base+i], site)
			r.args[base+i] = d
		}
	}
	return site
}

// fitsInOrder recognises the usual call, whose arguments go to the first parameters.
func fitsInOrder(params []syntax.Param, args []datum) bool {
	for i := range params {
		if i < len(args) && !takes(&params[i], args[i]) || i >= len(args) && !params[i].Optional {
			return false
		}
	}
	return len(args) <= len(params)
}

// match finds how many arguments each parameter gets. The earlier ones take all that they can.
func (r *run) match(params []syntax.Param, args []datum, counts []int) bool {
	if len(params) == 0 || !r.spend(1) {
		return len(args) == 0
	}
	p, least, most := &params[0], 1, 0
	for most < len(args) && (most == 0 || p.Repeats) && takes(p, args[most]) {
		most++
	}
	r.spend(most / 8)
	if p.Optional || p.FromContext {
		least = 0
	}
	for counts[0] = most; counts[0] >= least; counts[0]-- {
		if r.match(params[1:], args[counts[0]:], counts[1:]) {
			return true
		}
	}
	return false
}

// arrangeArgs puts the context item, or nothing, in the place of each parameter that got no argument.
func (r *run) arrangeArgs(f *function, given []datum, counts []int, in datum, site *callSite) (args []datum) {
	for i, count := range counts {
		switch p := &f.signature.Params[i]; {
		case count > 0:
			args, given = append(args, given[:count]...), given[count:]
		case !p.FromContext:
			args = append(args, datum{})
		case !takes(p, in):
			r.fail(site.Span, badContext, fmt.Sprintf("%s is left out, and the context item cannot stand in, since it is %s", f.describeParam(i), in.describe()))
		default:
			r.needStructure(in)
			args = append(args, in)
		}
	}
	return args
}

func (r *run) fitArray(f *function, p *syntax.Param, i int, arg datum, site *callSite) datum {
	if p.Elements != 0 && r.spend(arg.len()/4) {
		for _, item := range arg.items() {
			r.needStructure(item)
			if item.typ&p.Elements == 0 {
				return r.fail(site.spanOf(i), badElements, fmt.Sprintf("%s must be an array of %ss, but has %s", f.describeParam(i), p.Elements, item.describe()))
			}
		}
	}
	if arg.typ == arrayType || arg.isNothing() {
		return arg
	}
	return r.array([]datum{arg})
}

func (r *run) failToFit(f *function, args []datum, site *callSite) {
	i, message := f.misfit(args)
	hint := ""
	if params := f.signature.Params; i < min(len(args), len(params)) {
		hint = r.whyNothing(args[i])
		if args[i].typ == arrayType && params[i].Type&(stringType|numberType) != 0 {
			hint = "to apply it to each item, make it a step: items." + f.name + "($)"
		}
	}
	r.fail(site.spanOf(i), badArgument, message, hint)
}

// misfit says why arguments do not match the signature. It blames the one of an index, which may be missing.
func (f *function) misfit(args []datum) (index int, message string) {
	params := f.signature.Params
	for i := range min(len(args), len(params)) {
		if !takes(&params[i], args[i]) {
			return i, fmt.Sprintf("%s must be %s, but is %s", f.describeParam(i), withArticle(params[i].Type), args[i].describe())
		}
	}
	if len(args) > len(params) {
		return len(params), fmt.Sprintf("%s takes at most %s, but gets %d", f.name, wording.Count(len(params), "argument"), len(args))
	}
	return len(args), f.describeParam(len(args)) + " is missing"
}

func (f *function) describeParam(i int) string {
	if i < len(f.params) && f.name[0] == '$' {
		return "the " + f.params[i] + " of " + f.name
	}
	return fmt.Sprintf("argument %d of %s", i+1, f.name)
}

func withArticle(t syntax.Type) string {
	name := t.String()
	if name[0] == 'a' || name[0] == 'o' {
		return "an " + name
	}
	return "a " + name
}
