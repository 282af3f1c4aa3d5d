"""The Python twin of the program in languages.test.ts."""

from cdk8s import ApiObject, App, Chart, Duration, JsonPatch
from cdk8s_plus_27 import k8s
from cdk8s_shardingsphere import (
    Credential,
    KeyGenerateStrategy,
    KeyGenerator,
    Mode,
    ProxyAutoscaling,
    ProxyConfig,
    ProxyDatabase,
    ProxyDataSource,
    ProxyPodOptions,
    ProxyUser,
    ShardedTable,
    ShardingRule,
    ShardingSphereProxy,
    ShardingStrategy,
    ZooKeeper,
)

app = App()
chart = Chart(app, "chart")
zookeeper = ZooKeeper(chart, "ZooKeeper")
password = Credential.from_secret("shop-db", "password", revision="2")

orders = ShardedTable(
    actual_data_nodes="ds_${0..1}.orders_${0..3}",
    database_strategy=ShardingStrategy.inline("user_id", "ds_${user_id % 2}"),
    table_strategy=ShardingStrategy.inline("order_id", "orders_${order_id % 4}"),
    key_generate_strategy=KeyGenerateStrategy(column="order_id", generator=KeyGenerator.snowflake()),
)
sources = {
    f"ds_{index}": ProxyDataSource(url=f"jdbc:mysql://db-{index}/shop", username="shop", password=password)
    for index in range(2)
}

proxy = ShardingSphereProxy(
    chart,
    "Proxy",
    name="shop",
    version="5.5.2",
    autoscaling=ProxyAutoscaling(min_replicas=2, max_replicas=10, scale_down_window=Duration.minutes(10)),
    pod=ProxyPodOptions(env=[k8s.EnvVar(name="TZ", value="UTC")]),
    config=ProxyConfig(
        mode=Mode.cluster(registry=zookeeper.registry),
        users=[ProxyUser(name="app", password=Credential.from_secret("shop-proxy", "app"))],
        databases={"shop": ProxyDatabase(data_sources=sources, sharding=ShardingRule(tables={"orders": orders}))},
    ),
)
ApiObject.of(proxy.service).add_json_patch(JsonPatch.add("/metadata/annotations", {"url": proxy.jdbc_url("shop")}))
ApiObject.of(proxy.deployment).add_json_patch(JsonPatch.add("/spec/template/spec/containers/0/resources/limits/cpu", "2"))

app.synth()
