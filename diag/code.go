package diag

// A Code says what is wrong. A custom function may use codes of its own.
type Code string

// The codes that are also the names of the rules of package check, which
// describes each.
const (
	Unreadable        Code = "unreadable"
	Unsupported       Code = "unsupported"
	BareState         Code = "bare-state"
	Limit             Code = "limit"
	Syntax            Code = "syntax"
	UnknownFunction   Code = "unknown-function"
	TooManyCalls      Code = "too-many-calls"
	Extension         Code = "extension"
	DuplicateKey      Code = "duplicate-key"
	Variable          Code = "variable"
	UndefinedVariable Code = "undefined-variable"
	MissingField      Code = "missing-field"
	UnknownField      Code = "unknown-field"
	ConflictingFields Code = "conflicting-fields"
	FieldType         Code = "field-type"
	FieldValue        Code = "field-value"
	StatesAll         Code = "states-all"
	MissingState      Code = "missing-state"
	UnreachableState  Code = "unreachable-state"
	DuplicateState    Code = "duplicate-state"
	Express           Code = "express"
	Resource          Code = "resource"
	StatesMember      Code = "states-member"
	NoEnd             Code = "no-end"
	Parameter         Code = "parameter"

	ArgumentCount  Code = "argument-count"
	ArgumentType   Code = "argument-type"
	ArgumentValue  Code = "argument-value"
	FormatTemplate Code = "format-template"
	HashAlgorithm  Code = "hash-algorithm"
	DeepMerge      Code = "deep-merge"
	NotAFunction   Code = "not-a-function"
	PathFunction   Code = "path-function"
	ContextField   Code = "context-field"
	MissingPath    Code = "missing-path"
	ResultPath     Code = "result-path"
	SelectedType   Code = "selected-type"
	NoChoice       Code = "no-choice"
	Items          Code = "items"

	EndlessLoop       Code = "endless-loop"
	DoubledSuffix     Code = "doubled-suffix"
	LiteralExpression Code = "literal-expression"
	ResultTemplate    Code = "result-template"
	ErrorName         Code = "error-name"
	DeadHandler       Code = "dead-handler"
	TaskToken         Code = "task-token"
	PathTrap          Code = "path-trap"
	Forbidden         Code = "forbidden"
	CDKToken          Code = "cdk-token"
	ResultOutput      Code = "result-output"
	Substitution      Code = "substitution"
	RepeatedKey       Code = "repeated-key"
)

// The codes that only an evaluation gives.
const (
	IndexRange  Code = "index-range" // a function's index is outside its array
	Filter      Code = "filter"      // a filter cannot test one of the values
	ChoiceType  Code = "choice-type" // a Choice rule compares values of different types
	Evaluation  Code = "evaluation"  // a JSONata expression fails with one of that language's errors
	LoneItem    Code = "lone-item"   // a JSONata path gives its only match bare
	Quota       Code = "quota"       // a payload or the history is past AWS's quota
	Tolerance   Code = "tolerance"   // too many items of a distributed Map failed
	Mock        Code = "mock"        // a mock is missing, or fits no state
	Placeholder Code = "placeholder" // the answer depends on a placeholder
)

// The codes of the parts of a machine that no run has reached.
const (
	UncoveredState   Code = "uncovered-state"
	UncoveredRule    Code = "uncovered-rule" // a Choice rule, or a Default
	UncoveredCatcher Code = "uncovered-catcher"
)
