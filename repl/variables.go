package repl

import (
	"context"
	"errors"
	"strings"

	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/render"
	"github.com/sfnx/sfnx/value"
)

// variables are those of a session. Changing an object means copying it, so
// assignments are kept aside until something needs all of the variables at once.
type variables struct {
	object   value.Value
	assigned []value.Member // since object was made
	index    map[string]int // of assigned, by name
}

func (vs *variables) set(name string, v value.Value) {
	if i, ok := vs.index[name]; ok {
		vs.assigned[i].Value = v
		return
	}
	if vs.index == nil {
		vs.index = map[string]int{}
	}
	vs.index[name] = len(vs.assigned)
	vs.assigned = append(vs.assigned, value.Member{Key: name, Value: v})
}

func (vs *variables) get(name string) (value.Value, bool) {
	if i, ok := vs.index[name]; ok {
		return vs.assigned[i].Value, true
	}
	return vs.object.Get(name)
}

// all returns every variable, in the order in which they were first set.
func (vs *variables) all() value.Value {
	if len(vs.assigned) == 0 {
		return vs.object
	}
	var members []value.Member
	unknown := map[string]value.Placeholder{}
	for name, v := range vs.object.Members() {
		members = append(members, value.Member{Key: name, Value: v})
		if placeholder := vs.object.UnknownKey(name); placeholder != "" {
			unknown[name] = placeholder
		}
	}
	*vs = variables{object: value.Object(append(members, vs.assigned...)...).WithUnknownKeys(unknown)}
	return vs.object
}

// lastValue names the variable that holds the last value, unless one of that name is set.
const lastValue = "_"

// readBy returns the variables that a subject reads, given the last value if there is one. If one
// of them is not set, it returns all, so that the error can list them.
func (vs *variables) readBy(reads explain.Reads, last *value.Value) value.Value {
	var members []value.Member
	for _, read := range reads {
		switch v, set := vs.get(read.Variable); {
		case read.Variable == "":
		case set:
			members = append(members, value.Member{Key: read.Variable, Value: v})
		case read.Variable == lastValue && last != nil:
			members = append(members, value.Member{Key: lastValue, Value: *last})
		case !read.Optional:
			return vs.allWith(last)
		}
	}
	return value.Object(members...)
}

// allWith returns every variable, and the last value if there is one.
func (vs *variables) allWith(last *value.Value) value.Value {
	if _, set := vs.get(lastValue); set || last == nil {
		return vs.all()
	}
	return vs.all().With(lastValue, *last)
}

// An assignment is the argument of :let.
type assignment struct {
	name     string
	code     string      // what gives the value; "" if that is a scalar of JSON
	constant value.Value // that scalar
}

func parseAssignment(argument string) (assignment, error) {
	name, code, ok := strings.Cut(argument, "=")
	name, code = strings.TrimPrefix(strings.TrimSpace(name), "$"), strings.TrimSpace(code)
	switch {
	case !ok || code == "":
		return assignment{}, errUsage
	case !parser.IsIdentifier(name) || name == "states":
		return assignment{}, errors.New(wording.Quote(name) + " cannot be a variable's name")
	case code[0] == '\'': // a string, as in a call
		code = "States.ArrayGetItem(States.Array(" + code + "), 0)"
	}
	if v, err := (value.Limits{}).ParseString(code); err == nil && !v.Kind().IsContainer() {
		return assignment{name: name, constant: v}, nil
	}
	return assignment{name: name, code: code}, nil
}

func (s *Session) let(ctx context.Context, argument string) error {
	a, err := parseAssignment(argument)
	if err != nil {
		return err
	}
	v := a.constant
	if a.code != "" {
		p, err := s.parsePiece(a.code, nil)
		if err != nil {
			return err
		}
		if v, err = s.evaluate(ctx, p.Subject, false); err != nil {
			return err
		}
	}
	s.vars.set(a.name, v)
	if s.out.Columns > 0 { // a script shows nothing, and the value may be large
		s.confirm("%s", s.describeVariable(a.name, v))
	}
	return nil
}

func (s *Session) showVars(context.Context, string) error {
	vars := s.vars.all()
	if vars.Len() == 0 {
		s.confirm("there are no variables; :let sets one")
	}
	for name, v := range vars.Members() {
		s.out.Textf("%s", s.describeVariable(name, v))
	}
	return nil
}

// describeVariable writes a name and its value, which on a terminal is cut to one row.
func (s *Session) describeVariable(name string, v value.Value) string {
	lead := "$" + name + " = "
	if s.out.Columns == 0 {
		return lead + v.String()
	}
	return lead + render.Line(v, max(s.out.Columns-display.Width(lead), 10))
}
