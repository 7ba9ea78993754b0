package browser

import (
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"golang.org/x/net/websocket"
)

// An object is the parameters of a command.
type object = map[string]any

// A bidi is a session of WebDriver BiDi. It sends one command at a time.
type bidi struct {
	socket   *websocket.Conn
	replies  chan bidiMessage // closed when the browser has gone
	watchers sync.Map         // by the tab's context
}

type bidiMessage struct {
	Type, Message string
	Result        json.RawMessage
	Params        struct { // of an event
		Context, Level, Text string
		Source               struct{ Context string }
		Request              struct{ URL string }
	}
}

func dialBiDi(address, origin string) (*bidi, error) {
	socket, err := websocket.Dial(address+"/session", "", origin)
	if err != nil {
		return nil, err
	}
	b := &bidi{socket: socket, replies: make(chan bidiMessage, 1)}
	go b.receive()
	if err := b.call("session.new", object{"capabilities": object{}}, nil); err != nil {
		return nil, err
	}
	return b, b.call("session.subscribe", object{"events": []string{"log.entryAdded", "network.beforeRequestSent"}}, nil)
}

func (b *bidi) receive() {
	defer close(b.replies)
	for {
		var message bidiMessage
		if websocket.JSON.Receive(b.socket, &message) != nil {
			return
		}
		event := message.Params
		switch w, watched := b.watchers.Load(event.Context + event.Source.Context); {
		case message.Type != "event":
			b.replies <- message
		case watched && event.Request.URL != "":
			w.(watcher).requested(event.Request.URL)
		case watched && event.Level != "info":
			w.(watcher).logged(event.Text)
		}
	}
}

// call runs a command, and stores what it returns in result unless that is nil.
func (b *bidi) call(method string, params object, result any) error {
	if err := b.socket.SetDeadline(time.Now().Add(testTimeout)); err != nil {
		return err
	}
	if err := websocket.JSON.Send(b.socket, object{"id": 1, "method": method, "params": params}); err != nil {
		return err
	}
	switch reply, open := <-b.replies; {
	case !open:
		return fmt.Errorf("%s: the browser does not answer", method)
	case reply.Type != "success":
		return fmt.Errorf("%s: %s", method, reply.Message)
	case result != nil:
		return json.Unmarshal(reply.Result, result)
	}
	return nil
}

// evaluate returns the value of an expression in a context, as JSON.
func (b *bidi) evaluate(context, expression string) ([]byte, error) {
	var reply struct {
		Result           remoteValue
		ExceptionDetails *struct{ Text string }
	}
	params := object{"expression": expression, "target": object{"context": context}, "awaitPromise": true}
	if err := b.call("script.evaluate", params, &reply); err != nil {
		return nil, err
	} else if reply.ExceptionDetails != nil {
		return nil, fmt.Errorf("%s in %.300s", reply.ExceptionDetails.Text, expression)
	}
	return reply.Result.plain(), nil
}

// A remoteValue is a value of JavaScript as the protocol spells it.
type remoteValue struct {
	Type  string
	Value json.RawMessage
}

// plain gives strings, numbers, booleans and arrays of those as JSON, and anything else as null.
func (v remoteValue) plain() json.RawMessage {
	switch v.Type {
	case "string", "boolean":
		return v.Value
	case "number":
		if string(v.Value) == `"-0"` {
			return json.RawMessage("0")
		}
		return v.Value
	case "array":
		var items []remoteValue
		_ = json.Unmarshal(v.Value, &items) // the protocol gives an array its items
		values := make([]json.RawMessage, len(items))
		for i, item := range items {
			values[i] = item.plain()
		}
		data, _ := json.Marshal(values) // each is JSON already
		return data
	}
	return json.RawMessage("null")
}
