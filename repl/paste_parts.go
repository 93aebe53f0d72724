package repl

import (
	"slices"
	"strings"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/source"
)

// This file makes a state of some of its fields.

// typeOfFields returns the type of state that some fields suggest, and whether it knows them all.
func typeOfFields(v value.Value) (kind workflow.StateType, allKnown bool) {
	known := 0
	for _, row := range []struct { // a later row wins
		kind   workflow.StateType
		fields string
	}{
		{workflow.Pass, "Comment QueryLanguage InputPath Parameters Result ResultPath OutputPath Assign Output Next End"},
		{workflow.Task, "Resource Arguments ResultSelector Retry Catch Credentials TimeoutSeconds TimeoutSecondsPath HeartbeatSeconds HeartbeatSecondsPath"},
		{workflow.Fail, "Error ErrorPath Cause CausePath"},
		{workflow.Wait, "Seconds SecondsPath Timestamp TimestampPath"},
		{workflow.Choice, "Choices Default"},
		{workflow.Parallel, "Branches"},
		{workflow.Map, "Items ItemsPath ItemSelector ItemProcessor Iterator ItemReader ItemBatcher ResultWriter MaxConcurrency MaxConcurrencyPath Label"},
	} {
		for name := range strings.FieldsSeq(row.fields) {
			if has(v, name) {
				kind, known = row.kind, known+1
			}
		}
	}
	return kind, known == v.Len()
}

// hasStateFields tells the fields of a state that lacks its Type from those of a template.
func hasStateFields(v value.Value) bool {
	among := func(names ...string) bool {
		return hasKey(v, func(key string) bool { return slices.Contains(names, key) })
	}
	if _, allKnown := typeOfFields(v); allKnown {
		return v.Len() > 1 || among("Choices", "Catch", "Retry", "Branches")
	}
	return among("InputPath", "ResultPath", "OutputPath", "ResultSelector") && !among("ErrorEquals") && !hasKey(v, isTemplateKey)
}

// completed adds to some fields of a state whatever else that state must have.
func completed(d *source.Definition) *states {
	s, state := &states{definition: d}, &d.Value
	var added []string
	supply := func(key string, v value.Value) {
		if !has(*state, key) {
			*state, added = state.With(key, v), append(added, key)
		}
	}
	isTyped := has(*state, "Type")
	guessed, _ := typeOfFields(*state)
	supply("Type", value.String(string(guessed)))
	kind := workflow.StateType(get(*state, "Type").Text())
	switch kind {
	case workflow.Task:
		if !isTyped && !has(*state, "Resource") {
			s.throws = handledError(*state)
		}
		supply("Resource", value.String("arn:aws:lambda:us-east-1:123456789012:function:example"))
	case workflow.Map:
		if !has(*state, "Iterator") {
			supply("ItemProcessor", passingProcessor(*state))
		}
	case workflow.Choice:
		if !isTyped {
			*state = state.With("Choices", withTransitions(get(*state, "Choices")))
			supply("Default", value.String("(no rule)"))
		}
	}
	if !has(*state, "Next") && kind != workflow.Choice && kind != workflow.Fail && kind != workflow.Succeed {
		supply("End", value.Bool(true))
	}
	if !isTyped { // so that the mock of one kind of fragment does not answer another
		s.name = "Some" + string(kind)
	} else if added != nil {
		s.notes = []string{"the state is taken to be cut short, since it has no " + strings.Join(added, " or ")}
	}
	return s
}

// handledError returns an error that a state's first catcher takes, or else its first retrier. It is "" if there is neither.
func handledError(state value.Value) string {
	for _, handlers := range []string{"Catch", "Retry"} {
		if name := get(get(state, handlers).Index(0), "ErrorEquals").Index(0).Text(); has(state, handlers) {
			return strings.Replace(name, "States.ALL", "States.TaskFailed", 1)
		}
	}
	return ""
}

// passingProcessor returns a processor that gives back each item, in the mode that a Map's fields need.
func passingProcessor(state value.Value) value.Value {
	processor, _ := value.Limits{}.ParseString(`{"StartAt": "(item)", "States": {"(item)": {"Type": "Succeed"}}}`) // it is valid
	if has(state, "ItemReader") || has(state, "ItemBatcher") || has(state, "ResultWriter") || has(state, "Label") {
		config := value.Object().With("Mode", value.String("DISTRIBUTED")).With("ExecutionType", value.String("STANDARD"))
		return processor.With("ProcessorConfig", config)
	}
	return processor
}

// withTransitions gives a Next to each rule that was cut from inside another.
func withTransitions(rules value.Value) value.Value {
	if rules.Kind() != value.KindArray {
		return rules
	}
	whole := make([]value.Value, rules.Len())
	for i, rule := range rules.Elements() {
		whole[i] = rule
		if rule.Kind() == value.KindObject && !has(rule, "Next") {
			whole[i] = rule.With("Next", value.String("(the rule holds)"))
		}
	}
	return value.Array(whole...)
}
