import { Resource } from "./resource.js";

/** A key that grants access to the API. */
export class Token extends Resource {
  constructor(client, args) {
    const inputs = {};
    inputs.title = args ? args.title : undefined;
    inputs.owner = args ? args.owner : undefined;
    inputs.scopes = args ? args.scopes : undefined;
    inputs.expiresAt = args ? args.expiresAt : undefined;
    inputs.readOnly = args ? args.readOnly : undefined;
    inputs.allowedNetworks = args ? args.allowedNetworks : undefined;
    inputs.rateLimit = args ? args.rateLimit : undefined;
    inputs.createdBy = args ? args.createdBy : undefined;
    inputs.comment = args ? args.comment : undefined;
    super(client, "tokens", inputs);
  }
}
