package source

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// A file is the state of one Parse.
type file struct {
	name, text string
	set        map[string]string
	names      map[string]bool // of the placeholders met
	isTemplate bool            // of CloudFormation, SAM or serverless
	serverless bool
	spent      int // bytes of text made or scanned
}

// errorAt returns the error of text that is broken.
func (f *file) errorAt(offset int, message string, hints ...string) *diag.Error {
	offset = min(offset, len(f.text))
	d := diag.New(diag.Refused, diag.Unreadable, message, hints...)
	d.File = &diag.Place{Name: f.name, Text: f.text, Span: diag.Span{Start: offset, End: offset}}
	return &diag.Error{Diagnostic: d}
}

// cannotRead returns the error of text that may be valid, but that sfnx cannot take.
func (f *file) cannotRead(offset int, cause error, message string, hints ...string) *diag.Error {
	err := f.errorAt(offset, message, hints...)
	err.Kind, err.Code, err.Err = diag.Unchecked, diag.Unsupported, cause
	return err
}

func (f *file) limitAt(offset int, message string) *diag.Error {
	err := f.cannotRead(offset, value.ErrLimit, message)
	err.Code = diag.Limit
	return err
}

// pastQuota returns the error of a definition that is too large for AWS.
func (f *file) pastQuota(offset int) *diag.Error {
	err := f.limitAt(offset, asl.PastQuota().Message)
	err.Kind = diag.Refused
	return err
}

// These are far above AWS's quotas for a definition and for a template. The second
// bounds memory, since each value takes some hundreds of bytes with its position.
const (
	LargestFile = 8 << 20
	mostValues  = 300_000
)

func (f *file) parse() (definitions []*Definition, err *diag.Error) {
	if len(f.text) > LargestFile {
		return nil, f.limitAt(0, "the file is larger than the limit of "+wording.Bytes(LargestFile)+" for definitions")
	}
	if at := directiveIn(f.text); at >= 0 {
		return nil, f.cannotRead(at, ErrUnrendered, "this is a Terraform template directive, which sfnx does not evaluate",
			"render the template first, for example with templatefile() in terraform console")
	}
	documents, err := f.documents()
	if err != nil {
		return nil, err
	}
	for _, root := range documents {
		definitions = append(definitions, f.find(root)...)
	}
	if at := firstLookalike(documents, definitions); at != nil {
		err := f.cannotRead(at.text.at(0), ErrUnrendered, "this looks like a definition, but it is in a place that sfnx does not read",
			"save the definition in a file of its own")
		if !slices.ContainsFunc(definitions, func(d *Definition) bool { return d.isHere() && !d.IsStray() }) {
			return nil, err
		}
		definitions = append(definitions, &Definition{Err: err, lookalike: true})
	}
	if isMachine := func(d *Definition) bool { return !d.IsStray() }; slices.ContainsFunc(definitions, isMachine) {
		return slices.DeleteFunc(definitions, (*Definition).IsStray), nil // other documents beside a machine
	}
	return definitions, nil
}

// documents reads the text as JSON or as YAML. Only text that starts with a bracket
// can be either, and then the file's name or its first key decides.
func (f *file) documents() ([]*node, *diag.Error) {
	start := strings.TrimSpace(f.text)
	if strings.IndexAny(start, "{[") != 0 && !strings.HasPrefix(start, "//") && !strings.HasPrefix(start, "/*") {
		return f.parseYAML()
	}
	root, err := f.parseJSON(text{f.text, func(i int) int { return i }}, f.set)
	if err == nil || err.Code == diag.Limit {
		return []*node{root}, err
	}
	name := strings.ToLower(f.name) + "."
	bareKey := regexp.MustCompile(`^\{\s*(#|[\w']+\s*:)`).MatchString(start)
	if strings.Contains(name, ".yaml.") || strings.Contains(name, ".yml.") || bareKey && !strings.Contains(name, ".json.") {
		return f.parseYAML()
	}
	return nil, err
}

// hasTooManyValues reports, without reading them, whether a text may have more than mostValues.
func hasTooManyValues(text string, separators ...string) bool {
	n := 0
	for _, separator := range separators {
		n += strings.Count(text, separator)
	}
	return n > mostValues
}

func (f *file) tooManyValues() *diag.Error {
	return f.limitAt(0, fmt.Sprintf("the file has more values than the limit of %d for definitions", mostValues))
}

// foreignForm returns an error that names the tool which a file is written for, if that
// explains why it could not be read.
func (f *file) foreignForm(failure *diag.Error) *diag.Error {
	if at := regexp.MustCompile(`(?m)^(resource|module|locals|data|variable|provider|terraform)\b[^:\n]*\{\s*$`).FindStringIndex(f.text); at != nil {
		return f.cannotRead(at[0], ErrUnrendered, "this is Terraform's HCL, which sfnx does not evaluate",
			"render the definition first, for example with terraform console, and give sfnx the JSON")
	}
	tag := regexp.MustCompile(`\{\{-? *[.$\w]+[ .}|(]|\{%-? *(if|for|set|include|macro|raw)\b|<%`).FindStringIndex(f.text)
	if tag == nil || failure.Kind != diag.Refused {
		return nil
	}
	line, _ := diag.Position(f.text, tag[0])
	return f.cannotRead(failure.File.Start, ErrUnrendered, failure.Message,
		append(failure.Hints, fmt.Sprintf("line %d looks like Jinja, Helm or another template language; if it is, render the file first", line))...)
}

// directiveIn returns the offset of a %{ if } or %{ for }, or -1. Inside a string it
// counts only with its end, since a comment may mention one.
func directiveIn(s string) int {
	if !strings.Contains(s, "%{") {
		return -1
	}
	at := regexp.MustCompile(`%\{[~ ]*(if|for) `).FindStringIndex(s)
	if at == nil {
		return -1
	}
	inString := strings.Count(s[strings.LastIndexByte(s[:at[0]], '\n')+1:at[0]], `"`)%2 == 1
	if inString && !regexp.MustCompile(`%\{[~ ]*end(if|for)`).MatchString(s[at[1]:]) {
		return -1
	}
	return at[0]
}
