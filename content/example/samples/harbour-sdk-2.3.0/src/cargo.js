import { Resource } from "./resource.js";

/** Goods that are loaded or unloaded. */
export class Cargo extends Resource {
  constructor(client, args) {
    const inputs = {};
    inputs.bookingId = args ? args.bookingId : undefined;
    inputs.description = args ? args.description : undefined;
    inputs.weight = args ? args.weight : undefined;
    inputs.volume = args ? args.volume : undefined;
    inputs.hazardClass = args ? args.hazardClass : undefined;
    inputs.origin = args ? args.origin : undefined;
    inputs.destination = args ? args.destination : undefined;
    inputs.consignee = args ? args.consignee : undefined;
    inputs.sealNumber = args ? args.sealNumber : undefined;
    super(client, "cargos", inputs);
  }
}
