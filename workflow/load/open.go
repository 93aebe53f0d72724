package load

import (
	"maps"

	"github.com/sfnx/sfnx/workflow"
)

// Open finds the definition in the text of a file, and compiles it with some more
// placeholders filled.
func (o Options) Open(file, text string, more map[string]string) (*Machine, error) {
	set := map[string]string{}
	maps.Copy(set, o.Set)
	maps.Copy(set, more)
	o.Set = set
	definition, err := o.Definition(file, text)
	if err != nil {
		return nil, err
	}
	return o.Compile(definition)
}

// Recompiler returns the function with which package invent fills the placeholders of a file.
func (o Options) Recompiler(file, text string) func(map[string]string) (*workflow.Machine, error) {
	return func(more map[string]string) (*workflow.Machine, error) {
		m, err := o.Open(file, text, more)
		if err != nil {
			return nil, err
		}
		return m.Machine, nil
	}
}
