import { Resource } from "./resource.js";

/** What a call at the harbour costs. */
export class Invoice extends Resource {
  constructor(client, args) {
    const inputs = {};
    inputs.customerId = args ? args.customerId : undefined;
    inputs.currency = args ? args.currency : undefined;
    inputs.amount = args ? args.amount : undefined;
    inputs.taxRate = args ? args.taxRate : undefined;
    inputs.issuedAt = args ? args.issuedAt : undefined;
    inputs.dueAt = args ? args.dueAt : undefined;
    inputs.paidAt = args ? args.paidAt : undefined;
    inputs.lineItems = args ? args.lineItems : undefined;
    inputs.purchaseOrder = args ? args.purchaseOrder : undefined;
    super(client, "invoices", inputs);
  }
}
