package check

import (
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// A Rule is one kind of mistake.
type Rule struct {
	Name diag.Code
	Kind diag.Kind // a rule that follows the data says Suspect unless every route fails
	Doc  string

	run func(*pass)
}

// Rules returns every rule, the surest first.
func Rules() []Rule {
	return []Rule{
		{diag.Unreadable, diag.Refused, "The file is broken JSON, YAML or Terraform, or is other data.", found},
		{diag.Unsupported, diag.Unchecked, "A template or folder holds no definition, or a file has one that sfnx cannot read, such as an unrendered template.", found},
		bareState(),
		limit(),
		{diag.Syntax, diag.Refused, "An expression or a reference path is malformed, or JSONata has a bare name, `$` or `$$` where AWS allows none.", found},
		{diag.UnknownFunction, diag.Refused, "A call names no intrinsic function.", found},
		{diag.TooManyCalls, diag.Refused, "One field has more than 10 calls.", found},
		{diag.Extension, diag.Refused, "Path steps follow a call, which only sfnx evaluates.", found},
		{diag.DuplicateKey, diag.Refused, "A template has both `k` and `k.$`.", found},
		{diag.Variable, diag.Refused, "A variable's name is malformed or reserved, one Assign has more than 50, or an inner scope assigns an outer variable.", found},
		{diag.UndefinedVariable, diag.Refused, "No Assign in reach sets a variable that is read.", found},
		{diag.StatesMember, diag.Refused, "JSONata reads a member of `$states` that does not exist, or not in that field.", found},
		{diag.MissingField, diag.Refused, "A required field is absent.", found},
		{diag.UnknownField, diag.Refused, "A field does not belong where it is.", found},
		{diag.ConflictingFields, diag.Refused, "Two fields exclude each other.", found},
		{diag.FieldType, diag.Refused, "A field has the wrong JSON type.", found},
		{diag.FieldValue, diag.Refused, "A field is out of range, or is not one of its words.", found},
		{diag.StatesAll, diag.Refused, "`States.ALL` is not alone, or not last.", found},
		{diag.MissingState, diag.Refused, "A transition names no state of its scope.", found},
		{diag.UnreachableState, diag.Refused, "No transition leads to a state.", found},
		{diag.DuplicateState, diag.Refused, "Two states have one name.", found},
		{diag.Express, diag.Refused, "An Express workflow has a `.sync` or callback task, an activity or a distributed Map.", found},
		{diag.Resource, diag.Refused, "A Resource is no ARN, or misspells a service integration. One that the table of services merely lacks is suspect.", found},
		{diag.Parameter, diag.Refused, "A service's parameter is misnamed or missing. It fails if its value is computed, and is suspect if the table of services may be out of date.", found},
		{diag.NoEnd, diag.Refused, "No state ends a machine, branch or processor.", found},

		{diag.ArgumentCount, diag.Fails, "A call has too few or too many arguments.", found},
		{diag.ArgumentType, diag.Fails, "A literal, a nested result or data of known shape has the wrong type.", found},
		{diag.ArgumentValue, diag.Fails, "A literal is out of range, such as a chunk size of 0, or a call of literals fails.", found},
		{diag.FormatTemplate, diag.Fails, "A Format template has a stray brace, or its placeholders and values differ in number.", found},
		{diag.HashAlgorithm, diag.Fails, "A Hash algorithm is not one of the five.", found},
		{diag.DeepMerge, diag.Fails, "JsonMerge is asked for a deep merge.", found},
		{diag.NotAFunction, diag.Fails, "JSONata calls a function that does not exist, or that a variable hides.", found},
		{diag.PathFunction, diag.Fails, "A path ends in a function such as `.length()`.", found},
		{diag.ContextField, diag.Fails, "A `$$` field does not exist, or not in that place.", found},
		{diag.MissingPath, diag.Fails, "A path reads what the earlier states provably do not hand on, or a variable that is not yet assigned.", found},
		{diag.ResultPath, diag.Fails, "ResultPath puts a key into something that is not an object.", found},
		{diag.SelectedType, diag.Fails, "A field such as CausePath, SecondsPath or StringEqualsPath selects a value of the wrong type.", found},
		{diag.NoChoice, diag.Fails, "No rule of a Choice state can match the known data, and there is no Default.", found},
		{diag.Items, diag.Fails, "A Map state's items are not an array.", found},
		endlessLoop(),

		literalExpression(),
		doubledSuffix(),
		resultTemplate(),
		errorName(),
		deadHandler(),
		taskToken(),
		resultOutput(),
		cdkToken(),
		{diag.PathTrap, diag.Suspect, "AWS reads a path differently from common JSONPath, such as `[-1]`, or `[*]` in JSONata.", found},
		{diag.Forbidden, diag.Suspect, "The specification or AWS's guide forbids it, though no refusal by the service is on record.", found},
		{diag.Substitution, diag.Suspect, "A template leaves a `${name}` in its definition unfilled.", found},
		repeatedKey(),
	}
}

func bareState() Rule {
	return Rule{diag.BareState, diag.Refused, "The file holds one state and no machine. Ignore this rule to check such a fragment.", func(p *pass) {
		if p.Bare {
			p.report(nil, p.finding("this is one state, and a state machine needs StartAt and States"))
		}
	}}
}

func limit() Rule {
	return Rule{diag.Limit, diag.Unchecked, "The definition is past one of sfnx's limits. Past AWS's quota of 1 MiB it is refused.", func(p *pass) {
		found(p)
		if s := p.analysis.unfinished; s != nil {
			p.report(s, p.finding("the data could not be followed beyond this state within sfnx's limit on work",
				"many loops, or many changes to a long array, can cause this").AtKey(s.Pointer))
		}
	}}
}

func repeatedKey() Rule {
	return Rule{diag.RepeatedKey, diag.Suspect, "An object has one key twice.", func(p *pass) {
		for _, pointer := range p.source.Repeated {
			var innermost *asl.State
			for _, s := range p.States {
				if strings.HasPrefix(pointer+"/", s.Pointer+"/") {
					innermost = s
				}
			}
			p.report(innermost, p.finding("this key is also given earlier in its object", "keep one of them").AtKey(pointer))
		}
	}}
}
