package source

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/lazy"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// A file is the state of one Parse.
type file struct {
	*tree.File
	files        Files // nil if links are not followed
	set          map[string]string
	names        map[string]bool // of the placeholders met
	isTemplate   bool            // of CloudFormation, SAM or serverless
	placeholders tree.Placeholders

	linked       map[string]*tree.File // the files that links have led to, by name
	reads        map[string]bool       // their names, less those that are deployed by themselves
	accounted    []*tree.Node          // parts of the file that went into definitions
	linkedValues int                   // read or made by links and loops
	exhausted    *diag.Error           // set once linkedValues has passed its limit
	compared     int                   // the names that were searched for hints
	spent        int                   // bytes of text made or scanned
}

// LargestFile is far above AWS's quotas for a definition and for a template.
const LargestFile = tree.LargestFile

func (f *file) at(offset int) tree.Pos { return tree.Pos{File: f.File, Offset: offset} }

// nameIn returns a placeholder's name, and notes that the file has it.
func (f *file) nameIn(placeholder string) string {
	name := value.Placeholder(placeholder).Name()
	f.names[strings.TrimPrefix(name, "!")] = true
	return name
}

// nearest returns a hint with the candidate that is closest to a name, if one is close.
// A file with a great many mistakes gets no more of them.
func (f *file) nearest(name string, candidates func() []string) string {
	const mostCompared = 200_000
	if f.compared > mostCompared {
		return ""
	}
	names := candidates()
	f.compared += len(names)
	return wording.Hint(name, names)
}

// readJSON reads JSON, and fills in the values of placeholders that stand outside strings.
func (f *file) readJSON(src tree.Text, values map[string]string) (*tree.Node, *diag.Error) {
	return tree.ReadJSON(src, f.placeholders, func(placeholder string) (string, bool) {
		given, ok := values[f.nameIn(placeholder)]
		return given, ok
	})
}

// parse returns the definitions of a file in JSON or YAML.
func (f *file) parse() (definitions []*Definition, err *diag.Error) {
	if len(f.Text) > LargestFile {
		return nil, tree.PastLimit(f.at(0), "the file is larger than the limit of "+wording.Bytes(LargestFile)+" for definitions")
	}
	if at := strings.Index(f.Text, "StartAt"); at >= 0 && filepath.Ext(f.Name) == ".hcl" {
		return nil, misplaced(f.at(at))
	}
	documents, err := f.documents(f.File, f.set)
	if err != nil {
		return nil, err
	}
	for _, root := range documents {
		definitions = append(definitions, f.find(root)...)
	}
	hasMachine := slices.ContainsFunc(definitions, func(d *Definition) bool { return !d.IsStray() })
	if at := f.firstLookalike(documents, definitions); at != nil {
		err := misplaced(at.Text.At(0))
		if !hasMachine {
			return nil, err
		}
		definitions = append(definitions, &Definition{Err: err, lookalike: true})
	}
	if hasMachine {
		return slices.DeleteFunc(definitions, (*Definition).IsStray), nil // other documents beside a machine
	}
	return definitions, nil
}

// documents reads a file as JSON or as YAML. Only text that starts with a bracket
// can be either, and then the file's name or its first key decides.
func (f *file) documents(src *tree.File, values map[string]string) ([]*tree.Node, *diag.Error) {
	if at := directiveIn(src.Text); at >= 0 {
		return nil, tree.Unsupported(src.Whole().At(at), ErrUnrendered, "this is a Terraform template directive, which needs the variables that templatefile gives it",
			"name the .tf file that calls templatefile, or give check a folder that holds both")
	}
	start := strings.TrimSpace(src.Text)
	if strings.IndexAny(start, "{[") != 0 && !strings.HasPrefix(start, "//") && !strings.HasPrefix(start, "/*") {
		return tree.ReadYAML(src.Whole(), f.placeholders)
	}
	root, err := f.readJSON(src.Whole(), values)
	if err == nil || err.Code == diag.Limit {
		return []*tree.Node{root}, err
	}
	name := strings.ToLower(src.Name) + "."
	bareKey := flowMappingStart().MatchString(start)
	if strings.Contains(name, ".yaml.") || strings.Contains(name, ".yml.") || bareKey && !strings.Contains(name, ".json.") {
		return tree.ReadYAML(src.Whole(), f.placeholders)
	}
	return nil, err
}

// misplaced is the error of what looks like a definition, in a place where none is expected.
func misplaced(at tree.Pos) *diag.Error {
	return tree.Unsupported(at, ErrUnrendered, "this looks like a definition, but it is in a place that sfnx does not read", "save the definition in a file of its own")
}

// foreignForm returns an error that names the tool which a file is written for, if that
// explains why it could not be read.
func (f *file) foreignForm(failure *diag.Error) *diag.Error {
	if at := hclBlock().FindStringIndex(f.Text); at != nil {
		return tree.Unsupported(f.at(at[0]), ErrUnrendered, "this is Terraform's HCL, which sfnx reads only from a file whose name ends in .tf")
	}
	tag := foreignTag().FindStringIndex(f.Text)
	if tag == nil || failure.Kind != diag.Refused {
		return nil
	}
	line, _ := diag.Position(f.Text, tag[0])
	return tree.Unsupported(f.at(failure.File.Start), ErrUnrendered, failure.Message,
		append(failure.Hints, fmt.Sprintf("line %d looks like Jinja, Helm or another template language; if it is, render the file first", line))...)
}

// directiveIn returns the offset of a %{ if } or %{ for }, or -1. Inside a string it
// counts only with its end, since a comment may mention one.
func directiveIn(s string) int {
	if !strings.Contains(s, "%{") {
		return -1
	}
	at := directiveStart().FindStringIndex(s)
	if at == nil {
		return -1
	}
	inString := strings.Count(s[strings.LastIndexByte(s[:at[0]], '\n')+1:at[0]], `"`)%2 == 1
	if inString && !directiveEnd().MatchString(s[at[1]:]) {
		return -1
	}
	return at[0]
}

var (
	// flowMappingStart matches a brace and then a comment or a key without double quotes, which only YAML allows.
	flowMappingStart = lazy.Regexp(`^\{\s*(#|[\w']+\s*:)`)
	// hclBlock matches the first line of one of Terraform's blocks.
	hclBlock = lazy.Regexp(`(?m)^(resource|module|locals|data|variable|provider|terraform)\b[^:\n]*\{\s*$`)
	// foreignTag matches a tag of Go's templates, Jinja or ERB.
	foreignTag = lazy.Regexp(`\{\{-? *[.$\w]+[ .}|(]|\{%-? *(if|for|set|include|macro|raw)\b|<%`)
	// directiveStart matches the start of a %{ if } or a %{ for }.
	directiveStart = lazy.Regexp(`%\{[~ ]*(if|for) `)
	// directiveEnd matches the end of either.
	directiveEnd = lazy.Regexp(`%\{[~ ]*end(if|for)`)
)
