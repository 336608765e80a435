// The official Go client. docs/testing.md has the contract.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"net/http"
	"os"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type bearer string

func (token bearer) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+string(token))
	return http.DefaultTransport.RoundTrip(request)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	ctx := context.Background()
	progress := make(chan float64, 3)
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, &mcp.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, event *mcp.ProgressNotificationClientRequest) {
			progress <- event.Params.Progress
		},
	})
	session := must(client.Connect(ctx, &mcp.StreamableClientTransport{
		Endpoint:   os.Getenv("MCP_URL"),
		HTTPClient: &http.Client{Transport: bearer(os.Getenv("MCP_TOKEN"))},
	}, nil))
	defer session.Close()

	var tools []string
	for _, tool := range must(session.ListTools(ctx, nil)).Tools {
		tools = append(tools, tool.Name)
	}
	echo := must(session.CallTool(ctx, &mcp.CallToolParams{
		Name:      "echo",
		Arguments: map[string]any{"message": "héllo 🌍"},
	}))
	long := must(session.CallTool(ctx, &mcp.CallToolParams{
		Meta:      mcp.Meta{"progressToken": "long"},
		Name:      "trigger-long-running-operation",
		Arguments: map[string]any{"duration": 0.3, "steps": 3},
	}))
	var denial *jsonrpc.Error
	if _, err := session.CallTool(ctx, &mcp.CallToolParams{Name: "get-env"}); !errors.As(err, &denial) {
		log.Fatalf("expected a JSON-RPC error, got %v", err)
	}

	must(os.Stdout.Write(must(json.Marshal(map[string]any{
		"server":   session.InitializeResult().ServerInfo.Name,
		"version":  session.InitializeResult().ProtocolVersion,
		"tools":    tools,
		"echo":     echo,
		"long":     long,
		"progress": []float64{<-progress, <-progress, <-progress},
		"denied":   denial.Code,
	}))))
}
