import { Resource } from "./resource.js";

/** An address that is told of events. */
export class Webhook extends Resource {
  constructor(client, args) {
    const inputs = {};
    inputs.url = args ? args.url : undefined;
    inputs.events = args ? args.events : undefined;
    inputs.secret = args ? args.secret : undefined;
    inputs.contentType = args ? args.contentType : undefined;
    inputs.active = args ? args.active : undefined;
    inputs.verifyTls = args?.verifyTls ?? true;
    inputs.retries = args ? args.retries : undefined;
    inputs.timeout = args ? args.timeout : undefined;
    inputs.headers = args ? args.headers : undefined;
    inputs.contact = args ? args.contact : undefined;
    super(client, "webhooks", inputs);
  }
}
