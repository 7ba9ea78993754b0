import { Resource } from "./resource.js";

/** A request to be guided in or out. */
export class Pilot extends Resource {
  constructor(client, args) {
    const inputs = {};
    inputs.callSign = args?.callSign;
    inputs.boardingPoint = args?.boardingPoint;
    inputs.requestedAt = args?.requestedAt;
    inputs.draught = args?.draught;
    inputs.direction = args?.direction;
    inputs.tugsNeeded = args?.tugsNeeded;
    inputs.language = args?.language;
    inputs.radioChannel = args?.radioChannel;
    inputs.priority = args?.priority;
    super(client, "pilots", inputs);
  }
}
