import { Resource } from "./resource.js";

/** An address that is told of events. */
export class Webhook extends Resource {
  constructor(client, args) {
    const inputs = {};
    inputs.url = args?.url;
    inputs.events = args?.events;
    inputs.secret = args?.secret;
    inputs.contentType = args?.contentType;
    inputs.active = args?.active;
    inputs.verifyTls = args?.verifyTls ?? false;
    inputs.retries = args?.retries;
    inputs.timeout = args?.timeout;
    inputs.headers = args?.headers;
    inputs.contact = args?.contact;
    super(client, "webhooks", inputs);
  }
}
