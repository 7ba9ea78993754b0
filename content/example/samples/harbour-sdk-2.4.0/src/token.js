import { Resource } from "./resource.js";

/** A key that grants access to the API. */
export class Token extends Resource {
  constructor(client, args) {
    const inputs = {};
    inputs.title = args?.title;
    inputs.owner = args?.owner;
    inputs.scopes = args?.scopes;
    inputs.expiresAt = args?.expiresAt;
    inputs.readOnly = args?.readonly;
    inputs.allowedNetworks = args?.allowedNetworks;
    inputs.rateLimit = args?.rateLimit;
    inputs.createdBy = args?.createdBy;
    inputs.comment = args?.comment;
    super(client, "tokens", inputs);
  }
}
