import { Resource } from "./resource.js";

/** A crane on a quay. */
export class Crane extends Resource {
  constructor(client, args) {
    const inputs = {};
    inputs.label = args ? args.label : undefined;
    inputs.quayId = args ? args.quayId : undefined;
    inputs.reach = args ? args.reach : undefined;
    inputs.capacity = args ? args.capacity : undefined;
    inputs.liftHeight = args ? args.liftHeight : undefined;
    inputs.powerSource = args ? args.powerSource : undefined;
    inputs.inspectedAt = args ? args.inspectedAt : undefined;
    inputs.operatorId = args ? args.operatorId : undefined;
    inputs.hourlyRate = args ? args.hourlyRate : undefined;
    super(client, "cranes", inputs);
  }
}
