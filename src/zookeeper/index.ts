export {
  ZooKeeperAccessMode,
  type ZooKeeperAutopurge,
  type ZooKeeperNetworkPolicy,
  type ZooKeeperPersistence,
  type ZooKeeperProps,
} from './props';
export { ZooKeeper } from './zookeeper';
