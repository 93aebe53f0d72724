package services

import (
	"sync"

	"github.com/sfnx/sfnx/value"
)

// usual has what the members around a callee's answer hold when all goes well.
var usual = sync.OnceValue(func() value.Value {
	v, _ := value.Limits{}.ParseString(`{
		"ExecutedVersion": "$LATEST", "StatusCode": 200, "StatusText": "OK", "Headers": {}, "ContentType": "application/json",
		"ExecutionArn": "arn:aws:states:us-east-1:123456789012:execution:Child:child-1", "Name": "child-1",
		"StateMachineArn": "arn:aws:states:us-east-1:123456789012:stateMachine:Child", "Status": "SUCCEEDED",
		"StartDate": "2026-01-01T00:00:00Z", "StopDate": "2026-01-01T00:00:00Z",
		"SdkHttpMetadata": {"HttpHeaders": {}, "HttpStatusCode": 200}, "SdkResponseMetadata": {"RequestId": "request-1"}}`)
	return v
})

// Answering returns the result of a call that succeeds, in which the callee gives an
// answer. It is empty if the result has no place for one.
func (in *Integration) Answering(answer value.Value) value.Value {
	result := in.holding(answer)
	for key, member := range usual().Members() {
		if in.Answer != "" && in.Result.has(key) {
			result = result.With(key, member)
		}
	}
	return result
}
