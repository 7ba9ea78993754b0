const VERSION = "2.4.0";

/** Something that the harbour's API can create and read. */
export class Resource {
  constructor(client, kind, inputs) {
    this.client = client;
    this.kind = kind;
    this.inputs = inputs;
  }

  create() {
    const headers = { "user-agent": `harbour-sdk/${VERSION}` };
    return this.client.post(this.kind, this.inputs, headers);
  }
}
