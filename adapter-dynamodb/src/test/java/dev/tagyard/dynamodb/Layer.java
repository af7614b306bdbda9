package dev.tagyard.dynamodb;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItem;

/** Something that stands between the store and its client, and sees every request. */
@FunctionalInterface
interface Layer {
  Layer NONE = (request, next) -> next.send(request);

  CompletableFuture<?> handle(DynamoDbRequest request, Next next);

  /** The way on to the server. A layer may use it for requests of its own. */
  @FunctionalInterface
  interface Next {
    CompletableFuture<?> send(DynamoDbRequest request);
  }

  /** A client whose requests pass through this layer. */
  default DynamoDbAsyncClient around(DynamoDbAsyncClient inner) {
    InvocationHandler handler =
        (proxy, method, arguments) ->
            arguments != null && arguments[0] instanceof DynamoDbRequest request
                ? handle(request, onward -> send(inner, onward))
                : InvocationHandler.invokeDefault(proxy, method, arguments);
    return (DynamoDbAsyncClient)
        Proxy.newProxyInstance(
            Layer.class.getClassLoader(), new Class<?>[] {DynamoDbAsyncClient.class}, handler);
  }

  /** The name of a request's operation, such as {@code batchGetItem}. */
  static String operationOf(DynamoDbRequest request) {
    String name = request.getClass().getSimpleName().replace("Request", "");
    return Character.toLowerCase(name.charAt(0)) + name.substring(1);
  }

  /** The item that an action is about. */
  static ItemKey keyOf(TransactWriteItem action) {
    return ItemKey.of(attributesOf(action));
  }

  /** The item that an action puts, or else its key. */
  static Map<String, AttributeValue> attributesOf(TransactWriteItem action) {
    if (action.put() != null) {
      return action.put().item();
    }
    if (action.update() != null) {
      return action.update().key();
    }
    return action.delete() != null ? action.delete().key() : action.conditionCheck().key();
  }

  private static CompletableFuture<?> send(DynamoDbAsyncClient client, DynamoDbRequest request) {
    try {
      return (CompletableFuture<?>)
          DynamoDbAsyncClient.class
              .getMethod(operationOf(request), request.getClass())
              .invoke(client, request);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the client cannot send " + request.getClass(), e);
    }
  }
}
