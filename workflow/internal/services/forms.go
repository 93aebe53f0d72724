package services

import (
	"strings"

	"github.com/sfnx/sfnx/workflow/internal/services/table"
)

// A model is the operation behind an optimized integration. Its input and output are nil if there is none.
type model struct {
	service       *service
	operation     table.Operation
	input, output *Type
}

func modelOf(service, action string) model {
	unpack := index().services[service]
	if unpack == nil {
		return model{}
	}
	return unpack().model(action)
}

func (s *service) model(action string) model {
	op, ok := s.operation(action)
	if !ok {
		return model{}
	}
	input, output := s.signature(op, optimized)
	return model{s, op, input, output}
}

// A typeFunc gives the parameters or the result of an optimized integration.
type typeFunc func(model) *Type

func input(m model) *Type  { return m.input }
func output(m model) *Type { return m.output }

// outputOf gives the output of another operation of the same service.
func outputOf(action string) typeFunc {
	return func(m model) *Type { return m.service.model(action).output }
}

// description gives the output of the operation that describes what this one creates.
func description(m model) *Type {
	return m.service.model(strings.Replace(m.operation.Action, "create", "describe", 1)).output
}

// enveloped gives the output with the details of the HTTP response that carried it.
func enveloped(m model) *Type {
	return m.output.with(
		optional("SdkHttpMetadata", structure(
			optional("AllHttpHeaders", headers()),
			optional("HttpHeaders", collection(Map, text())),
			optional("HttpStatusCode", scalar(Number)))),
		optional("SdkResponseMetadata", structure(optional("RequestId", text()))))
}

// opening lets one member of a structure be any JSON.
func opening(of typeFunc, name string) typeFunc {
	return func(m model) *Type {
		t := of(m)
		member, _ := t.Member(name)
		member.Type = nil
		return t.with(member)
	}
}

// within gives one member of a structure, or one item if that member is a list.
func within(of typeFunc, name string) typeFunc {
	return func(m model) *Type {
		t := of(m).at(name)
		if t.Kind() == List {
			return t.Element()
		}
		return t
	}
}

// texts gives a structure of strings.
func texts(names ...string) typeFunc {
	return func(model) (t *Type) {
		for _, name := range names {
			t = t.with(optional(name, text()))
		}
		return t
	}
}

func text() *Type    { return scalar(String) }
func headers() *Type { return collection(Map, collection(List, text())) }

// The rest are the types that follow no model, as AWS's guide gives them.

func httpResponse(model) *Type {
	return structure(optional("ResponseBody", nil), optional("Headers", headers()), optional("StatusCode", scalar(Number)), optional("StatusText", text()))
}

func anyRequest() *Type {
	return structure(required("ApiEndpoint", text()), required("Method", text()),
		optional("Headers", nil), optional("QueryParameters", nil), optional("RequestBody", nil))
}

func gatewayRequest(model) *Type {
	return anyRequest().with(optional("Stage", text()), optional("Path", text()), optional("AllowNullValues", scalar(Boolean)), optional("AuthType", text()))
}

func httpRequest(model) *Type {
	connection := structure(optional("ConnectionArn", text()))
	return anyRequest().with(optional("Authentication", connection), optional("InvocationConfig", connection), optional("Transform", nil))
}

func modelRequest(model) *Type {
	object := structure(optional("S3Uri", text()))
	return modelOf("bedrockruntime", "invokeModel").input.with(optional("Body", nil), optional("Input", object), optional("Output", object))
}

func modelResponse(model) *Type {
	return structure(optional("Body", nil), optional("ContentType", text()))
}

func kubernetes() *Type {
	return structure(required("ClusterName", text()), required("CertificateAuthority", text()), required("Endpoint", text()))
}

func kubernetesCall(model) *Type {
	return kubernetes().with(required("Method", text()), required("Path", text()), optional("QueryParameters", nil), optional("RequestBody", nil))
}

func kubernetesJob(model) *Type {
	return kubernetes().with(required("Job", nil), optional("Namespace", text()), optional("LogOptions", nil))
}

func cluster(members ...Member) *Type {
	return structure(required("ClusterId", text())).with(members...)
}

func addStep(m model) *Type {
	return cluster(required("Step", m.input.at("Steps").Element()), optional("ExecutionRoleArn", text()))
}

func cancelStep(model) *Type {
	return cluster(required("StepId", text()), optional("StepCancellationOption", text()))
}

func cancelledStep(model) *Type    { return structure(optional("CancelStepsInfo", nil)) }
func terminateCluster(model) *Type { return cluster() }
func protectCluster(model) *Type   { return cluster(required("TerminationProtected", scalar(Boolean))) }

// modifyFleet and modifyGroup name their target, so its id is not required.
func modifyFleet(m model) *Type {
	fleet := m.input.at("InstanceFleet").with(optional("InstanceFleetId", text()))
	return cluster(required("InstanceFleetName", text()), required("InstanceFleet", fleet))
}

func modifyGroup(m model) *Type {
	group := m.input.at("InstanceGroups").Element().with(optional("InstanceGroupId", text()))
	return cluster(optional("InstanceGroupName", text()), required("InstanceGroup", group))
}
