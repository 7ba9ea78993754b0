import { Resource } from "./resource.js";

/** A crane on a quay. */
export class Crane extends Resource {
  constructor(client, args) {
    const inputs = {};
    inputs.label = args?.label;
    inputs.quayId = args?.quayId;
    inputs.reach = args?.reach;
    inputs.capacity = args?.capacity;
    inputs.liftHeight = args?.liftHeight;
    inputs.powerSource = args?.powerSource;
    inputs.inspectedAt = args?.inspectedAt;
    inputs.operatorId = args?.operatorId;
    inputs.hourlyRate = args?.hourlyRate;
    super(client, "cranes", inputs);
  }
}
