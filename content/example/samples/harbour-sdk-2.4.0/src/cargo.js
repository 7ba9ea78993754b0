import { Resource } from "./resource.js";

/** Goods that are loaded or unloaded. */
export class Cargo extends Resource {
  constructor(client, args) {
    const inputs = {};
    inputs.bookingId = args?.bookingId;
    inputs.description = args?.description;
    inputs.weight = args?.weight;
    inputs.volume = args?.volume;
    inputs.hazardClass = args?.hazardClass;
    inputs.origin = args?.origin;
    inputs.destination = args?.destination;
    inputs.consignee = args?.consignee;
    inputs.sealNumber = args?.sealNumber;
    super(client, "cargos", inputs);
  }
}
