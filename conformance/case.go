// Package conformance reads, runs and updates golden files, which pin what
// expressions, states and machines give. docs/golden-files.md has the format.
//
// In a Go test, package conformancetest runs a folder of them as subtests.
// [Builtin] is a suite that reads as the specification of the language; to put
// another implementation under it, give an [Evaluator]. Cases are deterministic:
// the seed, the clock and the default context are fixed.
package conformance

import (
	"embed"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
)

//go:embed suite/*.txtar
var suite embed.FS

// Builtin returns the built-in suite.
func Builtin() fs.FS {
	files, _ := fs.Sub(suite, "suite") // the name is valid
	return files
}

// A Kind is what a case evaluates.
type Kind string

// The kinds of case, named like their sections.
const (
	Expr     Kind = "expr"
	Template Kind = "template"
	State    Kind = "state"
	Machine  Kind = "machine"
)

// A Case is one case of a golden file, with the shared sections filled in.
type Case struct {
	File string
	Line int
	Name string
	Kind Kind

	Source     string // where the expectation comes from
	Extensions bool
	Express    bool
	Seed       int64

	Expr       string
	Template   value.Value
	Definition value.Value // a machine, or a bare state
	Unknowns   []string    // the placeholders in Definition
	State      string      // the name of the state to evaluate
	Mocks      value.Value // null if there are none
	ExtraMocks value.Value // likewise; they win for the states that they name
	MockCase   string

	// Link, if it names a file, is what [Append] writes in place of Definition.
	Link Link

	Input   value.Value // {} unless given
	Context value.Value // null unless given; see ContextObject
	Vars    value.Value // null unless given

	Result, ErrorOutput *value.Value // those of $states in an expression or template; nil unless given

	subject      *section // the one that holds the expression, template or definition
	expectations []*section
	misencoded   *slip        // in its options or its subject
	mistyped     *slip        // a marker that was read as text, here or in the shared part
	sets         []*setOption // the shared ones, and its own
	end          int          // the line after its last one that is not blank
	origin       origin       // of its definition
	rig          *rig
	mockUsers    []*mockUsers // of each of its sections of mocks
}

// A Link says where a definition is stored, and how it was loaded from there.
type Link struct {
	File    string            // as the working folder sees it
	Machine string            // its name, if the file has several
	Set     map[string]string // values for placeholders
}

// ID returns the file's name, a slash and the case's name.
func (c *Case) ID() string {
	return filepath.ToSlash(strings.TrimSuffix(c.File, ".txtar")) + "/" + c.Name
}

// Evidence returns the first word of Source, such as "observed".
func (c *Case) Evidence() string {
	word, _, _ := strings.Cut(c.Source, " ")
	return strings.TrimRight(word, ",:;.")
}

func (c *Case) asSubject() explain.Subject {
	return explain.Subject{Expr: c.Expr, Template: c.Template, IsTemplate: c.Kind == Template}
}

// ContextObject returns $$: the given one, or the default for a first state.
func (c *Case) ContextObject() value.Value {
	if c.Context.Kind() != value.KindNull {
		return c.Context
	}
	return execution.Context(c.Input, execution.FixedTime())
}

// An Outcome is what an [Evaluator] makes of a case.
type Outcome struct {
	Invalid bool // it is refused at creation
	Failed  bool // it fails when it runs
	Output  value.Value

	Error, SpecError string // AWS's name for the failure, and the specification's
	Message          string
	Place            string // of the failure, such as its state and field
	Lost             string // what dropped the key that a read did not find, if anything did
	Warnings         []string
	enteredChild     bool              // a state of a distributed Map ran
	misfits          []diag.Diagnostic // the warnings of mocks that their service could not return

	// For states and machines, as far as they got.
	Next      string
	TaskInput value.Value // of a machine, an object from state names to first inputs
	Assigned  value.Value
	Waits     []float64 // before retries
	Route     []string  // the states entered
	Events    int       // of a machine's history
	Seconds   float64
}
