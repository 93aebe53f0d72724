package services

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEveryIntegrationIsFound(t *testing.T) {
	for _, service := range index().names {
		for _, action := range index().services[service]().actions() {
			in, fault := Find(sdkPrefix + service + ":" + action)
			require.Nil(t, fault)
			require.Equal(t, Structure, in.Parameters.Kind(), in.Name)
			require.Equal(t, Structure, in.Result.Kind(), in.Name)
		}
	}
	for call, row := range optimizedCalls() {
		for _, ending := range append([]suffix{request}, row.suffixes...) {
			in, fault := Find(call + string(ending))
			require.Nil(t, fault)
			require.Equal(t, call == "bedrockagentcore:invokeHarness", in.Parameters == nil, in.Name)
			known := ending == request && row.plain.of != nil || ending != request && ending != callback && row.job.of != nil
			require.Equal(t, known, len(in.Result.Members()) > 0 || in.Result != nil && call == "athena:stopQueryExecution", in.Name)
			for _, name := range in.Insists {
				m, _ := in.Parameters.Member(name)
				require.Equal(t, name, m.Name, in.Name)
			}
		}
	}
}
