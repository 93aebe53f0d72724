package eval

import (
	"errors"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/java"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// CompileTemplate compiles a payload template, as Parameters holds. At any
// depth, a field whose name ends in .$ is an expression, and all else is
// literal. As on AWS, the result has the fixed keys first and the computed ones
// after them in Java's hash order.
//
// It reports every refused field: the error joins one [*Error] for each. The
// Program then still comes, for the sake of the other fields' trees and warnings,
// but evaluating it fails.
func CompileTemplate(template value.Value, cfg *Config) (*Program, error) {
	c, err := newCompiler(cfg)
	if err != nil {
		return nil, err
	}
	if !c.program.within(template) {
		return nil, c.program.pastLimit(&diag.Site{}, parser.Span{}, "the template", template)
	}
	c.pointerBytes = 1<<20 + 64*template.Size()
	c.template(&c.program.root, template, nil)
	if c.pointerBytes < 0 {
		return nil, limitError(&diag.Site{}, parser.Span{}, "the template has too many expressions under keys so long")
	}
	refusals := make([]error, len(c.errors))
	for i, refusal := range c.errors {
		refusals[i] = copyOf(refusal)
	}
	return c.program, errors.Join(refusals...)
}

func pointerTo(keys []string) string {
	var b strings.Builder
	for _, key := range keys {
		b.WriteString(string(jsontext.Pointer("").AppendToken(key)))
	}
	return b.String()
}

// template compiles the part of a template that the given keys lead to.
func (c *compiler) template(n *node, v value.Value, keys []string) {
	n.constant = v
	if v.Len() == 0 {
		return
	}
	if v.Kind() == value.KindObject {
		c.object(n, v, keys)
	} else {
		n.op, n.children = opArray, make([]node, v.Len())
		for i, element := range v.Elements() {
			c.template(&n.children[i], element, append(keys, strconv.Itoa(i)))
		}
	}
	for i := range n.children {
		if n.children[i].op != opConstant {
			return
		}
	}
	*n = node{constant: v}
}

func (c *compiler) object(n *node, v value.Value, keys []string) {
	type field struct {
		name string
		node node
	}
	var fields, computed []field
	var unknownKeys map[string]value.Placeholder
	for key, member := range v.Members() {
		name, isExpression := strings.CutSuffix(key, ".$")
		f := field{name: name}
		if placeholder := v.UnknownKey(key); placeholder != "" {
			if unknownKeys == nil {
				unknownKeys = map[string]value.Placeholder{}
			}
			unknownKeys[name] = placeholder
		}
		if !isExpression {
			c.template(&f.node, member, append(keys, key))
			fields = append(fields, f)
			continue
		}
		if c.pointerBytes < 0 {
			return
		}
		c.site = &diag.Site{Pointer: pointerTo(append(keys, key))}
		c.pointerBytes -= len(c.site.Pointer)
		switch _, both := v.Get(name); {
		case both && !strings.HasSuffix(name, ".$"):
			c.refuse(parser.Span{}, diag.DuplicateKey, "the template has both "+wording.Quote(name)+" and "+wording.Quote(key), "keep one of them")
			f.node = c.refused()
		case member.Kind() != value.KindString:
			c.refuse(parser.Span{}, diag.Syntax, "a field whose name ends in .$ must hold a path or a call, but this is "+member.Describe(),
				"for a fixed value, name the field "+wording.Quote(name))
			f.node = c.refused()
		default:
			c.site.Source = member.Text()
			c.source(&f.node, c.site, parser.Options{Holes: member.Holes()})
		}
		computed = append(computed, f)
	}
	fields = append(fields, java.MapOrder(computed, func(f field) string { return f.name })...)
	members := make([]value.Member, len(fields))
	n.op, n.children = opObject, make([]node, len(fields))
	for i, f := range fields {
		members[i].Key, n.children[i] = f.name, f.node
	}
	n.constant = value.Object(members...).WithUnknownKeys(unknownKeys)
	if n.constant.Len() < len(members) && len(c.errors) == 0 {
		c.site = &diag.Site{Pointer: pointerTo(keys)}
		c.refuse(parser.Span{}, diag.DuplicateKey, "two keys differ only in unpaired surrogates, which sfnx cannot tell apart here")
		*n = c.refused()
	}
}
