package registry

import (
	"context"
	"encoding/json"
	"io"
)

// Post sends a question as JSON to a path below a server that is no registry, and decodes its answer. It keeps to the
// same limits, waits and rules for credentials as any other request. what names the answer in messages.
func (c *Client) Post(ctx context.Context, address, path, what string, question, answer any) error {
	plain, err := c.route(ctx, "", "")
	if err != nil {
		return err
	}
	src, err := c.newSource(plain, index{address: address, setting: "the setting for advisories"})
	if err != nil {
		return err
	}
	req := request{what: what, address: src.at(path), accept: "application/json"}
	req.body, err = json.Marshal(question)
	if err != nil {
		return err
	}
	return src.send(ctx, req, func(r *response) error {
		body, err := io.ReadAll(r.body)
		if err != nil {
			return err
		}
		if json.Unmarshal(body, answer) != nil {
			return errorf(nil, "%s from %s is not the JSON that was asked for", what, placeOf(src.base))
		}
		return nil
	})
}

// IsOnPublicRegistry reports whether the artifact is listed by the registry that its ecosystem uses when nothing is set.
func (a *Artifact) IsOnPublicRegistry() bool {
	return a.Package.Ecosystem.Known() && isPublic(a.Package.Ecosystem, a.index.address)
}
