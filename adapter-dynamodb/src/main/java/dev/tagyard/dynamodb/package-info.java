/** Both ports on one DynamoDB table. Start from {@link dev.tagyard.dynamodb.DynamoDbStore}. */
@NullMarked
package dev.tagyard.dynamodb;

import org.jspecify.annotations.NullMarked;
