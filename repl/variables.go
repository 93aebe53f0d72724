package repl

import (
	"github.com/sfnx/sfnx/explain"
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
