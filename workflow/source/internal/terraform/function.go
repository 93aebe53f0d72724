package terraform

import (
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// builtins declares the functions, but for try and can. Any other gives an unknown.
func builtins() map[string]builtin {
	same := fixed(func(c *call) term { return c.args[0] }, anything)
	return map[string]builtin{
		"abs": pure(stdlib.AbsoluteFunc), "ceil": pure(stdlib.CeilFunc), "floor": pure(stdlib.FloorFunc), "log": pure(stdlib.LogFunc),
		"max": pure(stdlib.MaxFunc), "min": pure(stdlib.MinFunc), "pow": pure(stdlib.PowFunc), "signum": pure(stdlib.SignumFunc),
		"parseint": costly(stdlib.ParseIntFunc, longestTextSquared), "sum": fixed(fold(hclsyntax.OpAdd, cty.Zero), aList),
		"alltrue": fixed(fold(hclsyntax.OpLogicalAnd, cty.True), aList), "anytrue": fixed(fold(hclsyntax.OpLogicalOr, cty.False), aList),

		"lower": pure(stdlib.LowerFunc), "upper": pure(stdlib.UpperFunc), "title": pure(stdlib.TitleFunc), "strrev": pure(stdlib.ReverseFunc),
		"split": costly(stdlib.SplitFunc, longestText), "substr": pure(stdlib.SubstrFunc),
		"regex": costly(stdlib.RegexFunc, searchSteps), "regexall": costly(stdlib.RegexAllFunc, searchSteps),
		"formatdate": pure(stdlib.FormatDateFunc), "timeadd": pure(stdlib.TimeAddFunc), "csvdecode": costly(stdlib.CSVDecodeFunc, longestText),
		"chomp":      fixed(trimmer(func(s, _ string) string { return strings.TrimRight(s, "\r\n") }), aText),
		"trimspace":  fixed(trimmer(func(s, _ string) string { return strings.TrimSpace(s) }), aText),
		"trim":       fixed(trimmer(strings.Trim), aText, aKnownText),
		"trimprefix": fixed(trimmer(strings.TrimPrefix), aText, aKnownText),
		"trimsuffix": fixed(trimmer(strings.TrimSuffix), aText, aKnownText),
		"startswith": predicate(strings.HasPrefix), "endswith": predicate(strings.HasSuffix), "strcontains": predicate(strings.Contains),
		"format": variadic(format, aKnownText, anything), "formatlist": variadic(formatList, aKnownText, anything),
		"join": variadic(join, aPiece, aList), "indent": fixed(indent, aKnownText, aText), "replace": fixed(replace, aText, aText, aPiece),

		"compact": pure(stdlib.CompactFunc), "contains": pure(stdlib.ContainsFunc), "range": pure(stdlib.RangeFunc), "sort": pure(stdlib.SortFunc),
		"distinct": costly(stdlib.DistinctFunc, pairs), "setproduct": costly(stdlib.SetProductFunc, combinations),
		"setunion": pure(stdlib.SetUnionFunc), "setintersection": pure(stdlib.SetIntersectionFunc), "setsubtract": pure(stdlib.SetSubtractFunc),
		"chunklist": mover(stdlib.ChunklistFunc), "coalescelist": mover(stdlib.CoalesceListFunc), "element": mover(stdlib.ElementFunc),
		"keys": mover(stdlib.KeysFunc), "values": mover(stdlib.ValuesFunc), "reverse": mover(stdlib.ReverseListFunc), "slice": mover(stdlib.SliceFunc),
		"coalesce": variadic(coalesce, anything), "concat": variadic(concatLists, anything), "flatten": fixed(flatten, aList),
		"index": fixed(indexOf, aList, anything), "length": fixed(length, anything), "merge": variadic(merge, anything),
		"lookup": {params: []kind{anything, anything, anything}, optional: 1, run: lookup},
		"one":    fixed(one, aList), "zipmap": fixed(zipmap, aList, aList),

		"tobool": converter(cty.Bool), "tonumber": converter(cty.Number), "tostring": converter(cty.String),
		"tolist": converter(cty.List(cty.DynamicPseudoType)), "tomap": converter(cty.Map(cty.DynamicPseudoType)),
		"toset": converter(cty.Set(cty.DynamicPseudoType)), "sensitive": same, "nonsensitive": same,

		"jsonencode": fixed(jsonEncode, anything), "jsondecode": fixed(jsonDecode, aText), "yamldecode": fixed(yamlDecode, aText),
		"base64encode": fixed(base64Encode, aKnownText), "base64decode": fixed(base64Decode, aKnownText),

		"file": fixed(file, anything), "fileexists": fixed(fileExists, aKnownText), "fileset": fixed(fileSet, aKnownText, aKnownText),
		"templatefile": fixed(templateFile, anything, anything), "templatestring": fixed(templateString, aText, anything),
		"abspath": same, "basename": rewriter(path.Base), "dirname": rewriter(path.Dir),
	}
}

// converter declares a function that converts to a type.
func converter(typ cty.Type) builtin {
	return fixed(func(c *call) term { return c.convert(expanded(c.args[0]), typ, nil) }, anything)
}

// predicate declares a function that tests two strings.
func predicate(f func(a, b string) bool) builtin {
	return fixed(func(c *call) term { return boolean(c.at, f(c.str(0).S, c.str(1).S)) }, aKnownText, aKnownText)
}

// rewriter declares a function from a string to a string.
func rewriter(f func(string) string) builtin {
	return fixed(func(c *call) term { return plain(c.at, f(c.str(0).S)) }, aKnownText)
}

// The functions below estimate the steps that a costly function may take.

func longestText(c *call) (n int) {
	for _, arg := range c.args {
		if s, ok := arg.(text); ok {
			n = max(n, len(s.S))
		}
	}
	return product(n, 2)
}

func longestTextSquared(c *call) int { return product(longestText(c), longestText(c)) / mostDigits }

// size returns the steps that it takes to hand a term to cty.
func (c *call) size(t term) int {
	before := c.steps
	exporter{c.evaluation, map[string]text{}, false}.export(t)
	return c.steps - before
}

func pairs(c *call) int {
	size := c.size(newList(c.at, c.args))
	return product(size, size) / stepsPerCall
}

func combinations(c *call) int {
	n := product(len(c.args), stepsPerCall)
	for _, arg := range c.args {
		n = product(n, c.size(arg)/2)
	}
	return n
}

func searchSteps(c *call) int {
	if len(c.args) == 2 {
		c.compile(c.text(c.args[0], c.at), c.text(c.args[1], c.at).S)
	}
	return 0
}
